//! End-to-end tests, one module per topic. They share one binary so that it is linked once.

mod first_use;
mod server;
mod queries;
mod query_equality;
mod setup;
mod stand_in;
mod values;
mod watch;
