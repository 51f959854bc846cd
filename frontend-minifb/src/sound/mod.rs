//! Music and effects, synthesised as they are played.

mod scores;
mod synth;

pub use scores::{Effect, Tune};

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use synth::Part;

/// What is being played. The screens hold one handle and the sound device another.
#[derive(Clone, Default)]
pub struct Sound(Arc<Mutex<Mixer>>);

#[derive(Default)]
struct Mixer {
    volume: f32,
    playing: bool,
    tune: Option<Tune>,
    parts: Vec<Part>,
    /// Seconds into the tune.
    time: f64,
    /// Each effect that is sounding, and the seconds into it.
    effects: Vec<(Effect, Part, f64)>,
}

impl Sound {
    /// Samples a second.
    pub const RATE: u32 = 44_100;

    /// Writes the next samples, of one channel.
    pub fn fill(&self, samples: &mut [f32]) {
        const STEP: f64 = 1.0 / Sound::RATE as f64;
        let mixer = &mut *self.mixer();
        for sample in samples {
            let mut sum = 0.0;
            if mixer.playing {
                sum = mixer.parts.iter().map(|part| part.sample(mixer.time % part.seconds())).sum();
                mixer.time += STEP;
            }
            for (_, part, time) in &mut mixer.effects {
                sum += part.sample(*time);
                *time += STEP;
            }
            *sample = (sum * mixer.volume).clamp(-1.0, 1.0);
        }
        mixer.effects.retain(|(_, part, time)| *time < part.seconds());
    }

    /// Whether there is anything to play, and so a use for a sound device.
    pub fn is_wanted(&self) -> bool {
        let mixer = self.mixer();
        mixer.volume > 0.0 && (mixer.playing || !mixer.effects.is_empty())
    }

    /// Plays `tune`, from where it was paused unless it is another one, or with `None` pauses.
    pub(crate) fn set_music(&self, tune: Option<Tune>, volume: f32) {
        let mixer = &mut *self.mixer();
        (mixer.playing, mixer.volume) = (tune.is_some(), volume);
        if let Some(tune) = tune.filter(|&tune| mixer.tune != Some(tune)) {
            (mixer.tune, mixer.parts, mixer.time) = (Some(tune), tune.parts(), 0.0);
        }
    }

    pub(crate) fn play(&self, effect: Effect) {
        let effects = &mut self.mixer().effects;
        effects.retain(|&(sounding, ..)| sounding != effect);
        effects.push((effect, effect.part(), 0.0));
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
