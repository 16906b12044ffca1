//! What the package's value writer, evaluator and watches call.

use interoptopus::{ffi_constant, ffi_function};

use super::memory::{lent, NativeBuffer};
use super::{guard, packed};
use crate::lock;
use crate::query::{self, near, number};

/// Room for any number.
#[ffi_constant]
pub const NUMBER_BYTES: u32 = 32;

/// Writes a number as JSON into `NUMBER_BYTES` bytes, and gives its length. `single` is 1 for a float.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_format_number(value: f64, single: u32, output: *mut u8) -> u32 {
    guard(|_| number::format(value, single != 0, std::slice::from_raw_parts_mut(output, NUMBER_BYTES as usize)) as u32)
}

/// Writes many floats in one call, into `NUMBER_BYTES` bytes for each. `vectors` is 1 if each three are a `Vector3`.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_format_floats(values: *const f32, count: u32, vectors: u32, output: *mut u8) -> u32 {
    guard(|_| {
        let output = std::slice::from_raw_parts_mut(output, count as usize * NUMBER_BYTES as usize);
        number::format_items(lent(values, count), vectors != 0, output) as u32
    })
}

/// A packed list of the candidates, which NUL separates, that are nearest to the name.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_nearest(
    name: *const u16,
    name_length: u32,
    candidates: *const u16,
    length: u32,
    out_names: *mut NativeBuffer,
) {
    let nearest = |_| {
        let [name, candidates] = [lent(name, name_length), lent(candidates, length)].map(String::from_utf16_lossy);
        Some(packed::value(&near::nearest(&name, candidates.split_terminator('\0')).into()))
    };
    NativeBuffer::give(out_names, || guard(nearest))
}

/// A query's packed tree, or nothing if it needs the compiler.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_parse_query(query: *const u16, length: u32, out_tree: *mut NativeBuffer) {
    let parse = |_| query::parse(&String::from_utf16_lossy(lent(query, length))).as_ref().map(packed::value);
    NativeBuffer::give(out_tree, || guard(parse))
}

/// The packed value of JSON that was sent inside a string, or nothing if it is not JSON.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_parse_json(text: *const u16, length: u32, out_value: *mut NativeBuffer) {
    let parse = |_| serde_json::from_str(&String::from_utf16_lossy(lent(text, length))).ok();
    NativeBuffer::give(out_value, || guard(|plugin| parse(plugin).as_ref().map(packed::value)))
}

/// Takes the JSON `[name of the series, expressions]`, and gives a handle.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_watch_begin(json: *const u8, length: u32) -> u64 {
    guard(|plugin| {
        let (name, expressions) = serde_json::from_slice(lent(json, length)).expect("a name and expressions");
        lock(&plugin.watches).begin(name, expressions)
    })
}

/// Takes a JSON array with a value for each expression.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_watch_sample(watch: u64, frame: u32, json: *const u8, length: u32) {
    guard(|plugin| lock(&plugin.watches).sample(watch, frame, lent(json, length)))
}

/// From any thread. Stores the series and gives the packed summary, unless the watch has ended already.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_watch_end(watch: u64, out_summary: *mut NativeBuffer) {
    NativeBuffer::give(out_summary, || guard(|plugin| plugin.end_watch(watch).as_ref().map(packed::value)))
}
