//! End-to-end tests, one module per topic. They share one binary so that it is linked once.

mod first_use;
mod server;
mod setup;
mod stand_in;
