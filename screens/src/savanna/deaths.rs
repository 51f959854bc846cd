//! What one species has died of.

use super::names;
use crate::art::Look;
use crate::toolkit::paint::{Canvas, Rect};
use crate::toolkit::ui::{format, theme::*};
use eco_core::{Cause, World};

const TALLEST_ROW: f32 = 24.0;

/// A bar for each cause, with its count and its share.
pub fn chart(canvas: &mut Canvas, mut area: Rect, world: &World, species: usize, look: Look) {
    let counts = &world.counts()[species];
    let name = world.scenario().species.keys().nth(species).map_or("", String::as_str);
    canvas.text(area.cut_top(24.0), format!("{}: CAUSES OF DEATH", name.to_uppercase()), CAPTION);
    let causes: Vec<_> = Cause::ALL.iter().filter(|&&cause| counts.died_of(cause) > 0).collect();
    if causes.is_empty() {
        canvas.text(area.cut_top(TALLEST_ROW), "None has died yet.", NOTE);
    }
    let height = (area.h / causes.len() as f32).min(TALLEST_ROW);
    let small = NOTE.size(12.0);
    for &cause in causes {
        let mut row = area.cut_top(height);
        let share = counts.died_of(cause) as f32 / counts.died() as f32;
        canvas.text(row.cut_left(62.0), names::death(cause).0, small.color(TEXT));
        canvas.text(row.cut_right(44.0), format!("{:.0}%", 100.0 * share), small.right());
        let count = format::brief(counts.died_of(cause));
        canvas.text(row.cut_right(46.0), count, small.color(TEXT).right());
        canvas.meter(row.centred(row.w, 8.0), share, look.color);
    }
}
