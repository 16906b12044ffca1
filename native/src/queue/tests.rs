use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use unity_mcp_protocol::operation::Phase;

use super::*;

fn dispatch(id: &str, kind: &str, arguments: Value) -> Dispatch {
    let request = Request { kind: kind.into(), arguments: serde_json::from_value(arguments).unwrap() };
    Dispatch { log_id: id.into(), expires_in: 1000, request }
}

fn query_steps(count: usize) -> Value {
    json!({"steps": (0..count).map(|at| json!({"tool": "query", "arguments": {"query": at}})).collect::<Vec<_>>()})
}

fn success() -> Outcome {
    Outcome { success: true, ..Outcome::default() }
}

fn open_queue() -> Queue {
    Queue { gate: Gate::Open, ..Queue::default() }
}

fn prepare_all(queue: &mut Queue) {
    while let Some(order) = queue.next_order() {
        queue.prepared(order.ticket, order.to_locate.map_or(Prepared::Nothing, Prepared::Answer));
    }
}

fn start(queue: &mut Queue) -> Option<Start> {
    prepare_all(queue);
    queue.take()
}

fn only_outcome(queue: &mut Queue) -> Arc<Outcome> {
    let [(_, outcome)] = queue.ledger.take_unsent().try_into().expect("one outcome");
    outcome
}

#[derive(Clone, Debug)]
enum Event {
    /// Ids come from a small set, so that many are repeats.
    Send(u8),
    Cancel(u8),
    Prepare,
    Take,
    /// The ticket is any that was ever handed out, so that some are stale.
    Slice(prop::sample::Index, Slice),
    Wait(Millis),
    Unload,
    Open,
    Play(Play),
    Deliver,
    Acknowledge(u8),
    Reconnect,
}

#[derive(Clone, Copy, Debug)]
enum Slice {
    Await,
    Save,
    Succeed,
    Throw,
    NeedCompiler,
}

fn event() -> impl Strategy<Value = Event> {
    use prop::sample::select;
    let slice = select(&[Slice::Await, Slice::Save, Slice::Succeed, Slice::Throw, Slice::NeedCompiler][..]);
    prop_oneof![
        5 => (0..24u8).prop_map(Event::Send),
        1 => (0..24u8).prop_map(Event::Cancel),
        1 => (0..24u8).prop_map(Event::Acknowledge),
        8 => (any::<prop::sample::Index>(), slice).prop_map(|(index, slice)| Event::Slice(index, slice)),
        1 => (0..700u64).prop_map(Event::Wait),
        1 => select(&[Play::Off, Play::Entering, Play::On][..]).prop_map(Event::Play),
        12 => select(vec![Event::Prepare, Event::Take]),
        4 => select(vec![Event::Unload, Event::Open, Event::Open, Event::Deliver, Event::Reconnect]),
    ]
}

/// Plays the server and the main thread, and keeps its own account of what ran.
#[derive(Default)]
struct Witness {
    queue: Queue,
    /// In the order of arrival, with the time.
    sent: Vec<(String, Millis)>,
    cancelled: BTreeSet<String>,
    tickets: Vec<(Ticket, (String, String))>,
    /// Each id and request whose code has had a chance to act.
    ran: BTreeSet<(String, String)>,
    outcomes: BTreeMap<String, Arc<Outcome>>,
    acknowledged: BTreeSet<String>,
}

impl Witness {
    fn apply(&mut self, event: Event) {
        match event {
            Event::Send(number) => self.send(number),
            Event::Cancel(id) => {
                self.queue.cancel(&id.to_string());
                self.cancelled.insert(id.to_string());
            }
            Event::Prepare => prepare_all(&mut self.queue),
            Event::Take => self.take(),
            Event::Slice(index, slice) if !self.tickets.is_empty() => {
                let recent = &self.tickets[self.tickets.len().saturating_sub(4)..];
                self.slice(index.get(recent).clone(), slice);
            }
            Event::Slice(..) => {}
            Event::Wait(time) => {
                self.queue.now += time;
                self.queue.sweep();
            }
            Event::Unload => self.queue.unload(),
            Event::Open => self.queue.open(),
            Event::Play(play) => self.queue.set_play(play),
            Event::Deliver => self.deliver(),
            Event::Acknowledge(id) if self.outcomes.contains_key(&id.to_string()) => {
                self.queue.ledger.acknowledge(&id.to_string());
                self.acknowledged.insert(id.to_string());
            }
            Event::Acknowledge(_) => {}
            Event::Reconnect => self.queue.ledger.rewind(),
        }
        assert!(self.queue.jobs.iter().filter(|job| job.exclusive && job.started()).count() <= 1);
    }

    fn send(&mut self, number: u8) {
        let id = number.to_string();
        let is_new = self.queue.ledger.standing(&id).is_none();
        self.queue.accept(match number % 4 {
            0 => dispatch(&id, steps::KIND, query_steps(3)),
            _ => dispatch(&id, "query", json!({})),
        });
        if is_new {
            self.queue.jobs.back_mut().unwrap().exclusive = number % 4 == 1;
            self.sent.push((id, self.queue.now));
        }
    }

    fn take(&mut self) {
        let Some(start) = self.queue.take() else { return };
        let first_start = !self.ran.iter().any(|(id, _)| *id == start.id);
        let work = (start.id.clone(), format!("{:?}", start.request));
        assert_eq!(self.ran.insert(work.clone()), start.saved.is_none(), "{work:?} started twice");
        if start.saved.is_none() && start.request.kind != "play" {
            assert!(!self.cancelled.contains(&start.id), "started after its cancel");
        }
        if first_start
            && start.request.kind != "play"
            && start.request.arguments.get("query").is_none_or(|at| at == "0")
        {
            let (_, sent_at) = self.sent.iter().find(|(id, _)| *id == start.id).unwrap();
            assert!(self.queue.now < sent_at + 1000, "started after its expiry");
            let mut earlier = self.queue.jobs.iter().take_while(|job| job.id != start.id);
            assert!(earlier.all(|job| job.started() || job.exclusive), "started out of order");
        }
        self.tickets.push((start.ticket, work));
    }

    fn slice(&mut self, (ticket, work): (Ticket, (String, String)), slice: Slice) {
        if !self.queue.enter(ticket) {
            return self.queue.finish(ticket, success());
        }
        let has_saved = self.queue.running(ticket).unwrap().saved.is_some();
        match slice {
            Slice::Save => self.queue.save(ticket, json!(1)),
            Slice::Succeed => self.queue.finish(ticket, success()),
            Slice::Throw => {
                let stack_trace = Some("at the snippet (snippet@1+0)".into());
                self.queue.finish(ticket, Outcome { stack_trace, ..Outcome::failure(ErrorKind::Exception, "no") });
            }
            Slice::NeedCompiler if !has_saved && work.1.contains("query") => {
                self.ran.remove(&work);
                self.queue.compile_instead(ticket);
            }
            Slice::Await | Slice::NeedCompiler => {}
        }
        self.queue.leave(ticket);
    }

    fn deliver(&mut self) {
        for (id, outcome) in self.queue.ledger.take_unsent() {
            let first = self.outcomes.entry(id.clone()).or_insert(outcome.clone());
            assert!(Arc::ptr_eq(first, &outcome) || self.acknowledged.contains(&id), "{id} has two outcomes");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_operation_starts_at_most_once_and_ends_once(events in prop::collection::vec(event(), 0..300), quits: bool) {
        let mut witness = Witness::default();
        events.into_iter().for_each(|event| witness.apply(event));
        if quits {
            witness.queue.close("a test");
        } else {
            // With a working main thread, nothing is left waiting.
            [Event::Open, Event::Play(Play::Off)].into_iter().for_each(|event| witness.apply(event));
            for _ in 0..100 {
                witness.tickets.clone().into_iter().for_each(|ticket| witness.slice(ticket, Slice::Succeed));
                [Event::Prepare, Event::Take].into_iter().for_each(|event| witness.apply(event));
            }
        }
        prop_assert!(witness.queue.is_empty());
        witness.deliver();
        for (id, _) in &witness.sent {
            let ran = witness.ran.iter().any(|(ran, _)| ran == id);
            let outcome = &witness.outcomes[id];
            match outcome.error_kind {
                // A list of steps has the kind of the step that failed.
                Some(ErrorKind::Expired | ErrorKind::Rejected) => prop_assert!(!ran || outcome.result.is_some()),
                Some(ErrorKind::Cancelled) => prop_assert!(witness.cancelled.contains(id)),
                _ => prop_assert!(ran),
            }
        }
    }
}

#[test]
fn an_exclusive_operation_that_waits_holds_up_only_its_like() {
    let mut queue = open_queue();
    for (id, exclusive) in [("first", true), ("second", true), ("plain", false)] {
        queue.accept(dispatch(id, "query", json!({})));
        queue.jobs.back_mut().unwrap().exclusive = exclusive;
    }
    let first = start(&mut queue).unwrap();
    assert_eq!(start(&mut queue).unwrap().id, "plain");
    queue.save(first.ticket, json!("half"));
    queue.unload();
    assert_eq!(queue.progress()[0].phase, Phase::Suspended);
    queue.open();
    let resumed = start(&mut queue).unwrap();
    assert_eq!((&*resumed.id, resumed.saved.as_deref()), ("first", Some(&json!("half"))));
    assert!(start(&mut queue).is_none());
    queue.finish(resumed.ticket, success());
    assert_eq!(start(&mut queue).unwrap().id, "second");
}

#[test]
fn what_was_compiled_for_other_assemblies_is_compiled_again() {
    let mut queue = open_queue();
    let order = queue.accept(dispatch("a", "execute", json!({}))).unwrap();
    let failure = Prepared::Answer(Box::new(Outcome::failure(ErrorKind::Compile, "no such type")));
    queue.prepared(order.ticket, failure.clone());
    queue.open();
    queue.prepared(order.ticket, failure);
    assert_eq!(start(&mut queue).unwrap().id, "a");
}

#[test]
fn a_full_queue_refuses_at_once() {
    let mut queue = open_queue();
    (0..=QUEUE_LENGTH).for_each(|id| drop(queue.accept(dispatch(&id.to_string(), "query", json!({})))));
    assert_eq!(only_outcome(&mut queue).error_kind, Some(ErrorKind::Rejected));
}

#[test]
fn steps_do_not_go_on_in_the_real_scene_after_play_has_ended_under_them() {
    let mut queue = open_queue();
    queue.set_play(Play::On);
    queue.accept(dispatch("a", steps::KIND, query_steps(2)));
    let first = start(&mut queue).unwrap();
    queue.set_play(Play::Off);
    queue.finish(first.ticket, success());
    assert!(start(&mut queue).is_none());
    assert_eq!(only_outcome(&mut queue).error_kind, Some(ErrorKind::Rejected));
}

#[test]
fn a_failed_step_stops_only_the_play_that_the_list_began() {
    for (before, after, stops) in
        [(Play::Off, Play::On, true), (Play::On, Play::On, false), (Play::Off, Play::Off, false)]
    {
        let mut queue = open_queue();
        queue.set_play(before);
        queue.accept(dispatch("a", steps::KIND, query_steps(2)));
        let first = start(&mut queue).unwrap();
        queue.finish(first.ticket, Outcome::failure(ErrorKind::Exception, "no"));
        queue.set_play(after);
        let cleanup = start(&mut queue);
        assert_eq!(cleanup.as_ref().map(|start| &*start.request.kind), stops.then_some("play"));
        cleanup.inspect(|start| queue.finish(start.ticket, success()));
        let outcome = only_outcome(&mut queue);
        assert_eq!(outcome.error.as_deref(), Some("Stopped at step 1 of 2 (query); no later step ran. no"));
    }
}
