//! What the recursion guard calls. Mono's own check of the stack does nothing on some systems.

use interoptopus::ffi_function;

use super::guard;

/// The bytes of stack left to the calling thread, or 0 if that is unknown.
#[ffi_function]
#[no_mangle]
pub extern "C" fn umcp_stack_room() -> u64 {
    guard(|_| stacker::remaining_stack().unwrap_or(0) as u64)
}
