//! Properties of the WebSocket messages.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};
use unity_mcp_protocol::log::{Level, LogEntry};
use unity_mcp_protocol::operation::{Outcome, Request};
use unity_mcp_protocol::wire::{Batch, Control, Dispatch, FromUnity, NamedAction, NamedWrite, ToUnity};

const TYPES: &[&str] = &["result", "log", "batch", "hello", "vitals", "ack", "batchAck", "cancel", "execute", "new"];
const FIELDS: &[&str] = &["logId", "success", "result", "error", "level", "message", "timestamp", "logs", "expiresIn"];

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<char>(), 0..8).prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn messages_to_unity_read_back(log_id in text(), code in text(), args in value(), number: u64) {
        let arguments = [("code".into(), code.into()), ("args".into(), args)].into_iter().collect();
        let request = Request { kind: "execute".into(), arguments };
        for message in [
            ToUnity::Operation(Dispatch { log_id: log_id.clone(), expires_in: number, request }),
            ToUnity::Control(Control::Ack { log_ids: vec![log_id.clone()] }),
            ToUnity::Control(Control::BatchAck { stream: log_id.clone(), sequence: number }),
            ToUnity::Control(Control::Cancel { log_id }),
            ToUnity::Control(Control::Probe),
        ] {
            prop_assert_eq!(ToUnity::decode(&message.encode()).unwrap(), Some(message));
        }
    }

    #[test]
    fn messages_from_unity_read_back(log_id in text(), message in text(), value in value(), timestamp in 0..1_i64 << 50) {
        let raw = Some(to_raw_value(&value).unwrap());
        let entry = LogEntry { level: Level::Warning, message, timestamp, count: Some(2), ..LogEntry::default() };
        let write = NamedWrite { name: log_id.clone(), action: NamedAction::Append, value: raw.clone(), timestamp };
        let outcome = Outcome { success: true, result: raw, logs: vec![entry.clone()], ..Outcome::default() };
        for message in [
            FromUnity::Result { log_id: log_id.clone(), outcome },
            FromUnity::Batch(Batch { stream: log_id, sequence: 1, logs: vec![entry.clone()], named: vec![write] }),
            FromUnity::Log(entry),
        ] {
            let sent = message.encode();
            prop_assert_eq!(FromUnity::decode(&sent).unwrap().map(|read| read.encode()), Some(sent));
        }
    }

    #[test]
    fn a_malformed_message_is_never_taken_for_another_type(
        kind in select(TYPES),
        fields in prop::collection::vec((select(FIELDS), value()), 0..5),
    ) {
        let mut message = Value::from_iter(fields);
        message["type"] = json!(kind);
        let sent = message.to_string();
        let from = FromUnity::decode(&sent).ok().flatten().map(|read| read.encode());
        let to = ToUnity::decode(&sent).ok().flatten().map(|read| read.encode());
        for read in from.into_iter().chain(to) {
            prop_assert_eq!(&serde_json::from_str::<Value>(&read).unwrap()["type"], kind);
        }
        let result_id = message["logId"].as_str().filter(|_| kind == "result").map(str::to_owned);
        prop_assert_eq!(FromUnity::result_id(&sent), result_id);
    }
}
