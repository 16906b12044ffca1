//! Nothing here loads a domain with an identity, so no thread starts and no server is looked for.

use std::ptr::null;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{json, Value};
use unity_mcp_protocol::limits::LOG_TEXT_BYTES;
use unity_mcp_protocol::operation::Request;
use unity_mcp_protocol::wire::{Dispatch, FromUnity};

use super::*;
use crate::queue::Prepared;

/// As C# passes a span.
fn span<T>(items: &[T]) -> (*const T, u32) {
    (if items.is_empty() { null() } else { items.as_ptr() }, items.len() as u32)
}

fn received(fill: impl FnOnce(*mut NativeBuffer)) -> Vec<u8> {
    let mut buffer = NativeBuffer { data: std::ptr::dangling_mut(), length: 99 };
    fill(&mut buffer);
    unsafe {
        let bytes = lent(buffer.data, buffer.length as u32).to_vec();
        umcp_free(buffer);
        bytes
    }
}

/// As the package's `Value.Unpack`.
fn unpack(bytes: &mut &[u8]) -> Value {
    fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
        bytes.split_off(..N).unwrap().try_into().unwrap()
    }
    let length = |bytes: &mut &[u8]| u32::from_le_bytes(take(bytes)) as usize;
    let text = |bytes: &mut &[u8]| {
        let length = length(bytes);
        String::from_utf8(bytes.split_off(..length).unwrap().to_vec()).unwrap()
    };
    match take(bytes) {
        [0] => Value::Null,
        [1] => (take(bytes) == [1]).into(),
        [2] => i64::from_le_bytes(take(bytes)).into(),
        [3] => f64::from_le_bytes(take(bytes)).into(),
        [4] => text(bytes).into(),
        [5] => (0..length(bytes)).map(|_| unpack(bytes)).collect(),
        _ => (0..length(bytes)).map(|_| (text(bytes), unpack(bytes))).collect(),
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<Option<bool>>().prop_map(|truth| json!(truth)),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<String>().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((any::<String>(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![Just(Vec::new()), any::<Vec<u8>>(), any_json().prop_map(|value| value.to_string().into_bytes())]
}

fn any_units() -> impl Strategy<Value = Vec<u16>> {
    let short = prop::collection::vec(prop_oneof![any::<u16>(), 0xD800..0xE000u16, 0..128u16], 0..20);
    prop_oneof![30 => short, 1 => any::<u16>().prop_map(|unit| vec![unit; LOG_TEXT_BYTES + 1])]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_crosses_the_edge_a_job_ends_in_one_readable_outcome(
        argument in any_json(),
        result in any_bytes(),
        outcome in any_bytes(),
        units in any_units(),
        number in prop_oneof![0..4u32, any::<u32>()],
    ) {
        let log_id = uuid::Uuid::new_v4().to_string();
        let request = Request { kind: "any".into(), arguments: [("x".to_owned(), argument.clone())].into_iter().collect() };
        PLUGIN.update(|queue| {
            queue.open();
            let order = queue.accept(Dispatch { log_id: log_id.clone(), expires_in: u64::MAX, request }).unwrap();
            queue.prepared(order.ticket, Prepared::Nothing);
        });
        let job = unpack(&mut &*received(|out| unsafe { umcp_take(out) }));
        prop_assert_eq!(&job[2]["x"], &argument);
        let ticket = job[5].as_u64().unwrap();

        let id: Vec<u16> = log_id.encode_utf16().collect();
        let ((text, length), (json, bytes), (rest, rest_bytes)) = (span(&units), span(&result), span(&outcome));
        unsafe {
            umcp_take(std::ptr::null_mut());
            prop_assert!(received(|out| umcp_image(ticket, out)).is_empty());
            umcp_notify(json, bytes);
            umcp_log(number, number, text, length, text, length, id.as_ptr(), id.len() as u32);
            umcp_named(number, text, length, json, bytes);
            prop_assert!(umcp_console_begin(number, text, length) <= number);
            umcp_console_row(number, text, length, number);
            umcp_leave(ticket);
            prop_assert_eq!((umcp_enter(ticket), umcp_enter(ticket + 1)), (1, 0));
            umcp_finish(ticket, json, bytes, rest, rest_bytes);
            umcp_finish(ticket, json, bytes, rest, rest_bytes);
        }

        let [(_, ended)] = PLUGIN.update(|queue| queue.ledger.take_unsent()).try_into().unwrap();
        let sent: Value = serde_json::from_str(&FromUnity::Result { log_id, outcome: (*ended).clone() }.encode())?;
        prop_assert_eq!(ended.logs.len(), 1);
        match serde_json::from_slice::<Value>(&result) {
            Ok(value) if outcome.is_empty() => prop_assert_eq!((&sent["result"], ended.success), (&value, true)),
            Ok(_) => {}
            Err(_) => prop_assert_eq!(ended.error_kind, Some(ErrorKind::Exception)),
        }
        let logs = lock(&PLUGIN.logs).take_batch();
        prop_assert!(logs.iter().all(|entry| entry.stack_trace.len() <= LOG_TEXT_BYTES));
        prop_assert!(!logs.iter().any(|entry| entry.message.contains("a fault of its own")));
    }
}

#[test]
fn a_panic_is_logged_and_does_not_reach_the_caller() {
    let plugin = Plugin::default();
    assert_eq!(plugin.contain::<()>(|| panic!("at step {}", std::hint::black_box(1))), None);
    assert!(lock(&plugin.logs).take_batch()[0].message.ends_with("a fault of its own: at step 1"));
}
