//! The map, layer by layer.

use super::{Followed, MARK_SECONDS, Savanna};
use crate::savanna::herd::{self, Pictures};
use crate::savanna::terrain::{self, Landscape};
use crate::savanna::{card, density, land, minimap, ponds::Ponds};
use crate::toolkit::paint::{Canvas, Color};
use crate::toolkit::ui::theme::*;
use eco_core::{Animal, World};

impl Savanna {
    pub(super) fn paint_map(&mut self, canvas: &mut Canvas, world: &World) {
        let map = self.camera.view;
        let animal = self.followed(world);
        if let (Some(animal), Some(Followed { tracked: true, .. })) = (&animal, &self.followed) {
            self.camera.centre = animal.position;
            self.camera.confine();
        }
        let scale = herd::picture_scale(canvas, &self.camera, world, terrain::open_share(world));
        self.sky.follow(world);
        self.sky.is_dimmed = scale.is_none();
        let field = self.camera.field();
        // Only the margins round the world need a background.
        let (across, down) = ((map.w - field.w) / 2.0 + 1.0, (map.h - field.h) / 2.0 + 1.0);
        let mut rest = map;
        for margin in [
            rest.cut_left(across.max(0.0)),
            rest.cut_right(across.max(0.0)),
            rest.cut_top(down.max(0.0)),
            rest.cut_bottom(down.max(0.0)),
        ] {
            canvas.fill(margin, 0.0, BACKGROUND);
        }
        canvas.clipped(map, |canvas| {
            canvas.clipped(field.inset(-0.5, -0.5), |canvas| {
                self.paint_world(canvas, world, scale);
                if let Some(animal) = &animal {
                    self.single_out(canvas, animal);
                }
            })
        });
        if scale.is_none()
            && density::is_needed(&self.camera, world)
            && let Some(name) = world.scenario().species.keys().nth(self.species)
        {
            density::legend(canvas, map, name);
        }
        minimap::draw(canvas, &self.camera, world, &self.looks);
        if let Some(animal) = animal {
            card::living(canvas, map, world, &animal, self.looks[animal.species]);
        } else if let Some(followed) = &self.followed {
            card::absent(canvas, map, &followed.absence(world));
        }
    }

    /// With no `scale` for their pictures, animals are dots.
    fn paint_world(&self, canvas: &mut Canvas, world: &World, scale: Option<f64>) {
        let (camera, sky) = (&self.camera, &self.sky);
        land::ground(canvas, camera, world, sky);
        if scale.is_some() {
            land::tufts(canvas, camera, world, sky);
        }
        let landscape = Landscape::of(world);
        if let Some(landscape) = &landscape {
            landscape.fill(canvas, camera, sky);
            landscape.lines(canvas, camera, sky);
            landscape.features(canvas, camera, sky);
        }
        if scale.is_none() && density::is_needed(camera, world) {
            return density::draw(
                canvas,
                camera,
                world,
                self.species,
                self.looks[self.species].color,
            );
        }
        let mut ponds = Ponds::seen_by(camera, world);
        ponds.draw(canvas, camera, world, sky);
        if scale.is_some() {
            self.kill_marks(canvas, world);
        } else {
            herd::dots(canvas, camera, world, &self.looks);
        }
        let rare = herd::rare_species(world);
        if scale.is_some() || rare.contains(&true) {
            ponds.sort();
            let is_water = &|place| {
                ponds.cover(place) || landscape.as_ref().is_some_and(|it| it.is_water(place))
            };
            let pictures = Pictures {
                looks: &self.looks,
                scale: scale.unwrap_or(herd::rare_scale(canvas, camera)),
                light: sky.light(),
                rare: &rare,
                only_rare: scale.is_none(),
                is_water,
            };
            pictures.draw(canvas, camera, world);
        }
        if scale.is_some() {
            sky.draw_rain(canvas, camera.view, world);
        }
    }

    /// A ring round an animal, in the circle that it can see.
    fn single_out(&self, canvas: &mut Canvas, animal: &Animal) {
        let camera = &self.camera;
        let sight = camera.circle(animal.position, animal.sight);
        canvas.fill(sight, f32::MAX, Color::WHITE.alpha(0.1));
        let ring = camera.circle(
            animal.position,
            (animal.size.min(camera.largest) * 1.2).max(12.0 / camera.zoom),
        );
        canvas.border(ring, f32::MAX, 2.0, Color::WHITE);
    }

    /// A red ring that grows and fades where an animal was eaten.
    fn kill_marks(&self, canvas: &mut Canvas, world: &World) {
        for &(place, seconds) in &self.kills {
            let spent = (world.seconds() - seconds) / MARK_SECONDS;
            if (0.0..1.0).contains(&spent) {
                let ring = self.camera.circle(place, self.camera.smallest * (0.6 + spent));
                canvas.border(ring, f32::MAX, 3.0, Color::rgb(0xc8321f).alpha(1.0 - spent as f32));
            }
        }
    }
}
