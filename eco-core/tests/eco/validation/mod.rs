//! Results from theory that the model must reproduce, on the ordinary `World::step`.
//!
//! The long versions are ignored by default. `docs/validation.md` has the command and the results.

mod encounters;
mod epidemic;
mod landscapes;
mod populations;
mod selection;
mod vicsek;
mod weather;

/// Prints a result, and asserts that it lies in a range.
#[track_caller]
fn expect(what: &str, measured: f64, allowed: impl std::ops::RangeBounds<f64> + std::fmt::Debug) {
    println!("{what}: {measured:.3} (allowed {allowed:?})");
    assert!(allowed.contains(&measured), "{what} is {measured}, outside {allowed:?}");
}
