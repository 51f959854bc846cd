//! The sound device. No other file knows the audio library.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend::*;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::{MaResult, device::Device};
use screens::{App, Sound};

/// Plays the app's sound until it is dropped.
#[derive(Default)]
pub struct Speaker(Option<MaResult<Device<f32>>>);

impl Speaker {
    /// Opens the device the first time that there is something to play.
    pub fn attend(&mut self, app: &mut App) {
        if self.0.is_some() || !app.sound().is_wanted() {
            return;
        }
        let device = open(app.sound());
        if device.is_err() {
            app.notify("No sound device: the game is silent.");
        }
        self.0 = Some(device);
    }
}

fn open(sound: Sound) -> MaResult<Device<f32>> {
    // With no device, ALSA would print a page of errors.
    #[cfg(target_os = "linux")]
    let _quiet = QuietStderr::new();
    // The default list ends with a back end that only pretends to play.
    let backends = [Wasapi, DSound, CoreAudio, PulseAudio, Alsa, Jack, Sndio, Oss];
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    const { assert!(Sound::RATE == 44_100) };
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, samples| sound.fill(samples))?;
    device.device_start()?;
    Ok(device)
}

/// Standard error goes nowhere while this lives. It holds the real one.
#[cfg(target_os = "linux")]
struct QuietStderr(std::os::fd::OwnedFd);

#[cfg(target_os = "linux")]
impl QuietStderr {
    fn new() -> std::io::Result<Self> {
        let real = rustix::io::dup(std::io::stderr())?;
        rustix::stdio::dup2_stderr(std::fs::File::create("/dev/null")?)?;
        Ok(Self(real))
    }
}

#[cfg(target_os = "linux")]
impl Drop for QuietStderr {
    fn drop(&mut self) {
        _ = rustix::stdio::dup2_stderr(&self.0);
    }
}
