//! Where two games part. States are compared in their stored form, so this serves any game.

mod fields;

use serde::Serialize;

use crate::error::Result;
use crate::recording::Recording;
use crate::simulation::Simulation;
pub use fields::FieldDifference;
use fields::compare;

const FIRST: &str = "the first file";
const SECOND: &str = "the second file";

/// How two games differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The first tick at which they are known to differ.
    pub tick: u64,
    /// The last tick before it at which they are known to agree.
    pub last_match: Option<u64>,
    /// The tick at which the fields were read, in each game.
    pub field_ticks: [u64; 2],
    /// Each field that differs. Of a list, only the first item that does.
    pub fields: Vec<FieldDifference>,
}

/// Finds where two games first differ, or gives `None` if they never do.
///
/// Recordings that stand before their last tick, as replays do when opened, are played side by
/// side. Two that stand at their ends, as saves do, are compared as they are, and the digests that
/// each recorded on its own machine tell when they parted.
pub fn diff<S: Simulation>(
    a: &mut Recording<S>,
    b: &mut Recording<S>,
) -> Result<Option<Difference>> {
    if a.game().tick() == a.last_tick() && b.game().tick() == b.last_tick() {
        return diff_saves(a, b);
    }
    let mut tick = a.game().tick().max(b.game().tick());
    a.seek(tick).map_err(|error| error.in_file(FIRST))?;
    b.seek(tick).map_err(|error| error.in_file(SECOND))?;
    let mut last_match = None;
    let mut fields = differing_fields(a.game(), b.game())?;
    let last_ticks = [a.last_tick(), b.last_tick()];
    while fields.is_empty() {
        if last_ticks == [tick; 2] {
            return Ok(None);
        }
        last_match = Some(tick);
        tick += 1;
        fields = if last_ticks.iter().any(|&last| last < tick) {
            vec![FieldDifference::new("last tick", last_ticks)]
        } else {
            advance_both(a, b)?
        };
    }
    let field_ticks = [a.game().tick(), b.game().tick()];
    Ok(Some(Difference { tick, last_match, field_ticks, fields }))
}

/// Plays one tick of two equal games, and tells how it made them differ.
fn advance_both<S: Simulation>(
    a: &mut Recording<S>,
    b: &mut Recording<S>,
) -> Result<Vec<FieldDifference>> {
    let tick = a.game().tick();
    let mut fields = compare("inputs", &a.inputs_at(tick), &b.inputs_at(tick), &|_, _| None)?;
    a.advance().map_err(|error| error.in_file(FIRST))?;
    b.advance().map_err(|error| error.in_file(SECOND))?;
    // Equal states with equal inputs stay equal, or `advance` finds out at the next digest.
    if !fields.is_empty() {
        fields.extend(differing_fields(a.game(), b.game())?);
    }
    Ok(fields)
}

fn diff_saves<S: Simulation>(a: &Recording<S>, b: &Recording<S>) -> Result<Option<Difference>> {
    let fields = differing_fields(a.game(), b.game())?;
    if fields.is_empty() {
        return Ok(None);
    }
    let field_ticks = [a.game().tick(), b.game().tick()];
    let mut tick = a.game().tick().min(b.game().tick());
    let mut last_match = None;
    for &(at, digest) in &a.log.checks {
        let Some(other) = b.log.digest_at(at) else { continue };
        if other != digest {
            tick = at;
            break;
        }
        if at < tick {
            last_match = Some(at);
        }
    }
    Ok(Some(Difference { tick, last_match, field_ticks, fields }))
}

fn differing_fields<S: Simulation>(a: &S, b: &S) -> Result<Vec<FieldDifference>> {
    let name_item = |field: &str, indices: &[usize]| a.name_item(field, indices);
    let mut fields = compare("", &a.lazy_snapshot(), &b.lazy_snapshot(), &name_item)?;
    if fields.is_empty() && a.digest() != b.digest() {
        let digests = [a, b].map(|game| format!("{:016x}", game.digest()));
        fields.push(FieldDifference::new("digest", digests));
    }
    Ok(fields)
}
