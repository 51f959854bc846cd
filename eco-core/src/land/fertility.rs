//! How much grass each patch bears, from the terrains that share it.

use super::ground::Ground;
use super::terrain_map::Cells;

/// For each patch, row by row, the mean `growth` over its area.
pub(super) fn fertility(ground: &Ground, patch: i32) -> Vec<f32> {
    let columns = overlaps(ground.map.across, patch);
    let mut fertility = Vec::new();
    for rows in overlaps(ground.map.down, patch) {
        for columns in &columns {
            let mut sum = 0.0;
            for &(row, height) in &rows {
                for &(column, width) in columns {
                    sum += ground.growth[ground.map.code(column, row)] * width * height;
                }
            }
            fertility.push(sum as f32);
        }
    }
    fertility
}

/// For each patch along one axis, the cells that it overlaps, each with its share of the patch.
fn overlaps(cells: Cells, patch: i32) -> Vec<Vec<(i32, f64)>> {
    let length = cells.axis.length;
    let mut patches = Vec::new();
    for start in (0..length).step_by(patch as usize) {
        let end = length.min(start + patch);
        let share = |cell: i32| {
            let inside = cells.start(cell + 1).min(end) - cells.start(cell).max(start);
            (cell, f64::from(inside) / f64::from(end - start))
        };
        patches.push((cells.of(start)..=cells.of(end - 1)).map(share).collect());
    }
    patches
}
