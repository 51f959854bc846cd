use super::World;
use crate::dice::Purpose;
use crate::escapes::Escape;
use crate::tick::Attack;
use crate::{Activity, Cause};

impl World {
    /// Settles the tick's attacks in an order drawn by lot, so that rivals for one prey have equal chances.
    pub(super) fn hunt(&mut self) {
        let (dice, mut attacks) = (self.dice(), std::mem::take(&mut self.scratch.outcome.attacks));
        attacks
            .iter_mut()
            .for_each(|it| it.draw = dice.roll(self.strips.id(it.predator), Purpose::Contest));
        attacks.sort_unstable_by_key(|attack| attack.draw);
        attacks.drain(..).for_each(|attack| self.attack(attack));
        self.scratch.outcome.attacks = attacks;
        self.escapes.replace_with(&mut self.scratch.outcome.escapes);
    }

    fn attack(&mut self, attack: Attack) {
        let (predator, prey) = (self.strips.body(attack.predator), self.strips.body(attack.prey));
        let kind = &self.rules.kinds[predator.tag.species()];
        let (Some(hunter), None, None) = (&kind.hunter, predator.life.fate, prey.life.fate) else {
            return;
        };

        // The faster of the two, for its species, shifts the odds of escape; a sure thing stays sure.
        let usual = hunter.catch_chance[prey.tag.species()];
        let catch = usual * predator.life.speed_gene.factor();
        let escape = (1.0 - usual) * prey.life.speed_gene.factor();
        let caught = self.dice().chance(predator.id, Purpose::Catch, catch / (catch + escape));

        let rest_draw = self.dice().roll(predator.id, Purpose::Rest);
        let (strip, slot) = attack.predator.indices();
        let private = &mut self.strips.private[strip];
        let life = &mut private.life[slot];
        let rest =
            if caught { hunter.ticks_after_meal } else { hunter.ticks_after_miss }.draw(rest_draw);
        if rest > 0 {
            (life.ready_at, life.activity) = (self.tick + rest, Activity::Resting);
            private.pace[slot] = kind.pace(life.activity, life.speed_gene);
        }
        if caught {
            kind.feed(life, self.rules.dither(self.tick).up(hunter.meal).into());
            life.captures = life.captures.saturating_add(1);
            self.kill(attack.prey, Cause::Eaten, Some(predator.id));
        } else if let Some(ticks_to_lunge) = &hunter.ticks_to_lunge {
            let retry_at = self.tick + ticks_to_lunge[prey.tag.species()].draw(rest_draw);
            self.scratch.outcome.escapes.push(Escape {
                predator: predator.id,
                prey: prey.id,
                retry_at,
            });
        }
    }
}
