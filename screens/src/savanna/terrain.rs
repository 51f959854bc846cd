//! A scenario's map: forests, fields, water, roads and fences.

use super::lines::{fence, marking};
use super::{camera::Camera, fields::Fields, sky::Sky};
use crate::art::{Ground, scatter};
use crate::toolkit::paint::{Canvas, Color, Rect};
use eco_core::{Point as Place, Terrain, TerrainMap, World};

/// Cells are drawn at least this many pixels wide: far out, one stands for several.
const SMALLEST_CELL: f32 = 2.0;
/// Trees and the like stand this many body lengths apart, or as many times that as leaves these
/// points between them.
const FEATURE_SPACING: f64 = 2.0;
const CLOSEST_FEATURES: f64 = 13.0;
/// Fences and roads get their posts and markings in cells of at least this many points.
const DETAILED_CELL: f32 = 5.0;

/// The look of a terrain: by its name or, failing that, by what it does.
fn ground(name: &str, terrain: &Terrain) -> Ground {
    Ground::named(name).unwrap_or(match terrain {
        Terrain { blocks, .. } if !blocks.is_empty() => Ground::Rock,
        Terrain { cover: ..1.0, .. } => Ground::Forest,
        Terrain { speed: ..1.0, .. } => Ground::Marsh,
        Terrain { growth: ..0.2, .. } => Ground::Sand,
        Terrain { growth: ..1.0, .. } => Ground::Farmland,
        _ => Ground::Meadow,
    })
}

/// About how much of the land some animal may stand on, from a little over 0 to 1.
pub fn open_share(world: &World) -> f64 {
    const ACROSS: usize = 16;
    let Some(map) = world.terrain() else { return 1.0 };
    let scenario = world.scenario();
    let blocks_all = |terrain: &Terrain| terrain.blocks.len() >= scenario.species.len();
    let closed: Vec<bool> = scenario.terrain.values().map(blocks_all).collect();
    let mut open = 0;
    for spot in 0..ACROSS * ACROSS {
        let cell =
            map.cell(spot % ACROSS * map.columns() / ACROSS, spot / ACROSS * map.rows() / ACROSS);
        open += usize::from(!cell.is_some_and(|terrain| closed[terrain]));
    }
    open.max(1) as f64 / (ACROSS * ACROSS) as f64
}

pub struct Landscape<'a> {
    map: &'a TerrainMap,
    /// The look of each terrain.
    grounds: Vec<Ground>,
}

/// Cells of one terrain, side by side, from column `left` up to `right`.
struct Run {
    left: f32,
    right: f32,
    terrain: Option<usize>,
    /// What shows in its corners: top left, top right, bottom left and bottom right.
    corners: [Option<usize>; 4],
}

impl<'a> Landscape<'a> {
    pub fn of(world: &'a World) -> Option<Self> {
        let terrains = world.scenario().terrain.iter();
        let grounds = terrains.map(|(name, terrain)| ground(name, terrain)).collect();
        Some(Self { map: world.terrain()?, grounds })
    }

    pub fn is_water(&self, place: Place) -> bool {
        self.map.at(place).is_some_and(|terrain| self.grounds[terrain] == Ground::Water)
    }

    /// Past the edge, the map goes on as it ends.
    fn cell(&self, column: i32, row: i32) -> Option<usize> {
        let column = column.clamp(0, self.map.columns() as i32 - 1);
        self.map.cell(column as usize, row.clamp(0, self.map.rows() as i32 - 1) as usize)
    }

    /// Each terrain's colour. Terrains that look alike get shades of their own.
    fn colors(&self, sky: &Sky) -> Vec<Color> {
        let mut colors = Vec::new();
        for (index, &ground) in self.grounds.iter().enumerate() {
            let alike = self.grounds[..index].iter().filter(|&&other| other == ground).count();
            let color = ground.color().darker(0.1 * (alike % 4) as f32);
            let lit = if ground == Ground::Water { sky.water(color) } else { sky.lit(color) };
            colors.push(lit.with_opacity_of(ground.color()));
        }
        colors
    }

    /// Colours the land, a row of pixels at a time. Corners are cut, so that steps become slopes.
    pub fn fill(&self, canvas: &mut Canvas, camera: &Camera, sky: &Sky) {
        let (seen, field) = (canvas.visible(camera.field()), camera.field());
        let origin = (field.x * canvas.scale, field.y * canvas.scale);
        let width = field.w * canvas.scale / self.map.columns() as f32;
        let height = field.h * canvas.scale / self.map.rows() as f32;
        let stride = (SMALLEST_CELL / width.min(height)).ceil() as i32;
        let (width, height) = (width * stride as f32, height * stride as f32);
        let column_at = |x: i32| ((x as f32 - origin.0) / width) as i32;
        let columns = column_at(seen.left)..=column_at(seen.right);

        let colors = self.colors(sky);
        let fields = Fields::new(camera, canvas.scale, sky);
        let mut runs = (None, Vec::new());
        for y in seen.top..seen.bottom {
            let down = (y as f32 + 0.5 - origin.1) / height;
            if runs.0 != Some(down as i32) {
                runs = (Some(down as i32), self.runs(columns.clone(), down as i32, stride));
            }
            let mut paint = |from: f32, to: f32, terrain: Option<usize>| {
                let Some(terrain) = terrain else { return };
                let [from, to] = [from, to].map(|cells| (origin.0 + cells * width).round() as i32);
                if self.grounds[terrain] == Ground::Farmland {
                    fields.paint(canvas, y, from, to);
                } else {
                    canvas.frame.tint(y, from, to, colors[terrain]);
                }
            };
            let cut = (down.fract() - 0.5).abs();
            let side = if down.fract() < 0.5 { 0 } else { 2 };
            for run in &runs.1 {
                paint(run.left, run.left + cut, run.corners[side]);
                paint(run.left + cut, run.right - cut, run.terrain);
                paint(run.right - cut, run.right, run.corners[side + 1]);
            }
        }
    }

    /// One row of cells, with neighbours that look alike joined. Each is `stride` cells of the map.
    fn runs(&self, columns: std::ops::RangeInclusive<i32>, row: i32, stride: i32) -> Vec<Run> {
        let cell = |column: i32, row: i32| self.cell(column * stride, row * stride);
        let mut runs: Vec<Run> = Vec::new();
        for column in columns {
            let terrain = cell(column, row);
            let corner = |(across, down): (i32, i32)| {
                let beside = cell(column + across, row);
                let is_wrapped = beside != terrain && beside == cell(column, row + down);
                // Where two kinds cross at a corner, one must give way, and open ground always does.
                let gives_way = || beside > terrain || cell(column + across, row + down) != terrain;
                if is_wrapped && gives_way() { beside } else { terrain }
            };
            let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(corner);
            match runs.last_mut() {
                Some(run) if run.terrain == terrain => {
                    run.right += 1.0;
                    run.corners[1] = corners[1];
                    run.corners[3] = corners[3];
                }
                _ => runs.push(Run {
                    left: column as f32,
                    right: column as f32 + 1.0,
                    terrain,
                    corners,
                }),
            }
        }
        runs
    }

    /// Scatters trees, boulders, houses and waves over their terrains.
    pub fn features(&self, canvas: &mut Canvas, camera: &Camera, sky: &Sky) {
        let closest = camera.smallest * FEATURE_SPACING;
        let doublings = (CLOSEST_FEATURES / (closest * camera.zoom)).log2().ceil().max(0.0);
        let spacing = closest * doublings.exp2();
        let side = (1.1 * spacing * camera.zoom * f64::from(canvas.scale)) as usize;
        let seen = camera.seen((spacing * camera.zoom) as f32);
        let cells = |from: f64, to: f64| (from / spacing) as u32..=(to / spacing) as u32;
        let mut pictures = vec![[None, None]; self.grounds.len()];
        for row in cells(seen.min.y, seen.max.y) {
            for column in cells(seen.min.x, seen.max.x) {
                // Four draws for each cell: where its feature stands, whether it does, and its form.
                let draw = |purpose: u32| scatter(column + 77, row * 4 + purpose);
                let along =
                    |cell: u32, purpose| f64::from(cell as f32 + 0.8 * draw(purpose)) * spacing;
                let place = Place::new(along(column, 0), along(row, 1));
                let Some(terrain) = self.map.at(place) else { continue };
                let ground = self.grounds[terrain];
                // It stands only where its whole width is on its own ground.
                let is_own = |offset: f64| {
                    self.map.at(Place::new(place.x + offset * spacing, place.y)) == Some(terrain)
                };
                if draw(2) >= ground.density() || !is_own(-0.3) || !is_own(0.3) {
                    continue;
                }
                let is_other = draw(3) < 0.5;
                let picture = pictures[terrain][usize::from(is_other)].get_or_insert_with(|| {
                    let key = ("feature", ground, is_other);
                    let by_day =
                        canvas.picture(side, side, key, |pen| ground.draw_feature(pen, is_other));
                    let steady = sky.in_steps();
                    canvas.recoloured(&by_day, (key, sky.light(), sky.is_dimmed), |color| {
                        steady.lit(color)
                    })
                });
                let (x, y) = canvas.corner_for(camera.to_screen(place), side);
                canvas.frame.paste(picture, x, y);
            }
        }
    }

    /// Rails and posts along each fence, and a broken line down each road.
    pub fn lines(&self, canvas: &mut Canvas, camera: &Camera, sky: &Sky) {
        let (field, view) = (camera.field(), camera.view);
        let (w, h) = (field.w / self.map.columns() as f32, field.h / self.map.rows() as f32);
        let is_line = |ground: &Ground| matches!(ground, Ground::Fence | Ground::Road);
        if w.min(h) < DETAILED_CELL || !self.grounds.iter().any(is_line) {
            return;
        }
        let (wood, paint) = (sky.lit(Color::rgb(0x4d321b)), sky.lit(Color::rgb(0xf4e9b8)));
        let cells = |from: f32, to: f32, side: f32| (from / side) as i32 - 1..=(to / side) as i32;
        for row in cells(view.y - field.y, view.bottom() - field.y, h) {
            for column in cells(view.x - field.x, view.right() - field.x, w) {
                let terrain = self.cell(column, row);
                let area = Rect::new(field.x + column as f32 * w, field.y + row as f32 * h, w, h);
                let joins = |across, down| self.cell(column + across, row + down) == terrain;
                match terrain.map(|terrain| self.grounds[terrain]) {
                    Some(Ground::Fence) => fence(canvas, area, wood, joins),
                    Some(Ground::Road) => marking(canvas, area, paint, joins),
                    _ => {}
                }
            }
        }
    }
}
