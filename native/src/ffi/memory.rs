//! The two ways in which memory crosses: lent by C# for one call, or allocated here and given back to be freed.

use interoptopus::ffi_type;
use unity_mcp_protocol::limits::LOG_TEXT_BYTES;

use crate::outbox::cut;

/// Bytes that the library allocated. The caller copies them and calls `umcp_free`, unless `length` is 0.
#[ffi_type]
#[repr(C)]
pub struct NativeBuffer {
    pub data: *mut u8,
    pub length: u64,
}

impl NativeBuffer {
    /// Fills `out` unless it is null. It is cleared first, so that a panic in `make` leaves nothing to free.
    pub(crate) unsafe fn give(out: *mut Self, make: impl FnOnce() -> Option<Vec<u8>>) {
        let Some(out) = out.as_mut() else { return };
        *out = Self { data: std::ptr::null_mut(), length: 0 };
        if let Some(bytes) = make().filter(|bytes| !bytes.is_empty()) {
            *out = Self { length: bytes.len() as u64, data: Box::into_raw(bytes.into_boxed_slice()).cast() };
        }
    }

    pub(crate) unsafe fn free(self) {
        if !self.data.is_null() {
            drop(Box::from_raw(std::ptr::slice_from_raw_parts_mut(self.data, self.length as usize)));
        }
    }
}

/// Null, which is how an empty span arrives, is empty.
pub(crate) unsafe fn lent<'a, T>(first: *const T, length: u32) -> &'a [T] {
    if first.is_null() {
        &[]
    } else {
        std::slice::from_raw_parts(first, length as usize)
    }
}

/// A C# string, with U+FFFD for a lone surrogate, and cut to the size of a log message.
pub(crate) fn text(units: &[u16]) -> String {
    cut(String::from_utf16_lossy(&units[..units.len().min(LOG_TEXT_BYTES + 1)]), LOG_TEXT_BYTES)
}
