//! The sound device. No other file knows the audio library.

use frontend_minifb::Sound;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend::*;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::{MaResult, device::Device};

/// Plays `sound` until the device is dropped.
pub fn open(sound: Sound) -> MaResult<Device<f32>> {
    // With no device, ALSA would print a page of errors.
    let _quiet = gag::Gag::stderr();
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
