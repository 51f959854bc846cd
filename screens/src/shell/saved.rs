//! The stored games that the player can go on from.

use super::table::{Row, readable};
use super::{Context, Go};
use anyhow::Result;
use persistence::{Header, Recording, Shelf, Simulation, Store};

/// A row for each save and autosave of one kind of game, with the time at which it was written.
///
/// `cells` describes a game, and must start with its name. The chosen game goes to `resume`, with
/// the name that it was stored under. Games that are not `wanted` are left out.
pub fn rows<S: Simulation + 'static>(
    cx: &mut Context,
    cells: impl Fn(&Header<S::Summary>) -> Vec<String>,
    wanted: impl Fn(&Header<S::Summary>) -> bool,
    resume: fn(Recording<S>, &str, &mut Context) -> Result<Go>,
) -> Vec<(u64, Row)> {
    // A game that has just been left may still be on its way to the store.
    cx.writer.finish();
    let mut rows = Vec::new();
    for is_autosave in [false, true] {
        for stored in readable(shelf::<S>(&*cx.store, is_autosave).list(), cx) {
            let (key, header) = (stored.key, stored.header);
            if !wanted(&header) {
                continue;
            }
            let mut cells = cells(&header);
            if is_autosave {
                cells[0].insert_str(0, "Autosave of ");
            }
            cells.push(cx.host.date(header.written_ms));
            let row = Row {
                cells,
                group: String::new(),
                key: Some(key.clone()),
                open: Box::new(move |cx| {
                    let recording = shelf(&*cx.store, is_autosave).load(&key)?;
                    resume(recording, &header.name, cx)
                }),
            };
            rows.push((header.written_ms, row));
        }
    }
    rows
}

fn shelf<S: Simulation>(store: &dyn Store, is_autosave: bool) -> Shelf<'_, S> {
    if is_autosave { Shelf::autosaves(store) } else { Shelf::saves(store) }
}
