//! Music and effects, synthesised as they are played.

mod synth;

pub use synth::{Part, Voice};

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What is being played. The screens hold one handle and the sound device another.
///
/// ```
/// # let sound = screens::Sound::default();
/// // A sound device's callback does this, with the handle that `App::sound` gave.
/// let mut samples = [1.0; 512];
/// sound.fill(&mut samples);
/// assert_eq!(samples, [0.0; 512], "nothing is playing yet");
/// ```
#[derive(Clone, Default)]
pub struct Sound(Arc<Mutex<Mixer>>);

#[derive(Default)]
struct Mixer {
    volume: f32,
    playing: bool,
    /// The tune's name, and its parts, each of which repeats.
    tune: &'static str,
    parts: Vec<Part>,
    /// Seconds into the tune.
    time: f64,
    /// Each effect that is sounding, and the seconds into it.
    effects: Vec<(Part, f64)>,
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
            for (effect, time) in &mut mixer.effects {
                sum += effect.sample(*time);
                *time += STEP;
            }
            *sample = (sum * mixer.volume).clamp(-1.0, 1.0);
        }
        mixer.effects.retain(|(effect, time)| *time < effect.seconds());
    }

    /// Whether there is anything to play, and so a use for a sound device.
    pub fn is_wanted(&self) -> bool {
        let mixer = self.mixer();
        mixer.volume > 0.0 && (mixer.playing || !mixer.effects.is_empty())
    }

    pub(crate) fn set_volume(&self, volume: f32) {
        self.mixer().volume = volume;
    }

    /// Goes on with the tune of this name, or starts `parts` if another was played last.
    pub(crate) fn play_tune(&self, name: &'static str, parts: impl FnOnce() -> Vec<Part>) {
        let mut mixer = self.mixer();
        mixer.playing = true;
        if mixer.tune != name {
            mixer.tune = name;
            mixer.parts = parts();
            mixer.time = 0.0;
        }
    }

    pub(crate) fn pause_tune(&self) {
        self.mixer().playing = false;
    }

    /// Plays `effect` once. If it is sounding already, it starts again.
    pub(crate) fn play_effect(&self, effect: Part) {
        let effects = &mut self.mixer().effects;
        effects.retain(|(sounding, _)| *sounding != effect);
        effects.push((effect, 0.0));
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
