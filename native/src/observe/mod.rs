//! Turns what Unity measured or drew into an answer.

pub mod picture;
pub mod profile;
