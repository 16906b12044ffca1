//! What `screenshot` and `profile` call.

use interoptopus::ffi_function;

use super::memory::{lent, NativeBuffer};
use super::{guard, packed};
use crate::observe::picture::Capture;
use crate::observe::profile::Samples;

/// Not for the main thread. Takes RGBA pixels and JSON that describes them; gives the packed result, or why there is none.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_screenshot(
    json: *const u8,
    length: u32,
    pixels: *const u8,
    pixels_length: u32,
    out_result: *mut NativeBuffer,
) {
    let develop = |_| {
        let capture: Capture = serde_json::from_slice(lent(json, length)).expect("a capture");
        let result = capture.develop(lent(pixels, pixels_length));
        Some(packed::value(&result.unwrap_or_else(|error| error.to_string().into())))
    };
    NativeBuffer::give(out_result, || guard(develop))
}

/// Takes the samples of at least one frame as JSON, and gives their packed summary.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_profile(json: *const u8, length: u32, out_summary: *mut NativeBuffer) {
    let summarize = |_| {
        let samples: Samples = serde_json::from_slice(lent(json, length)).expect("samples");
        Some(packed::value(&samples.summary()))
    };
    NativeBuffer::give(out_summary, || guard(summarize))
}
