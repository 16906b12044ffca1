//! What the package's journal and `revert` call.

use interoptopus::ffi_function;

use super::memory::{lent, NativeBuffer};
use super::{guard, packed};

/// Takes the JSON of a `changes::Question`, and gives the packed answer.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_changes(json: *const u8, length: u32, out_answer: *mut NativeBuffer) {
    NativeBuffer::give(out_answer, || {
        guard(|plugin| {
            let question = serde_json::from_slice(lent(json, length)).expect("a question about changes");
            Some(packed::value(&plugin.quietly(|queue| queue.changes.answer(question))))
        })
    })
}
