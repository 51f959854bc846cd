//! The sound device. No other file knows the audio library.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend::*;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::{MaResult, device::Device};
use screens::Sound;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{thread, time::Duration};

/// A device that has asked for nothing in this time is lost, or was never there.
const PATIENCE: Duration = Duration::from_secs(3);
static HAS_ASKED: AtomicBool = AtomicBool::new(false);

/// Plays `sound` from now on, on whatever device there is. Returns what to tell the player.
pub fn start(sound: Sound) -> Receiver<&'static str> {
    let (tell, told) = channel();
    thread::spawn(move || play(sound, Some(tell)));
    told
}

fn play(sound: Sound, mut tell: Option<Sender<&'static str>>) {
    while !sound.is_wanted() {
        thread::sleep(Duration::from_millis(30));
    }
    let device = open(sound.clone());
    if let Some(tell) = tell.take_if(|_| device.is_err()) {
        _ = tell.send("No sound device: the game is silent.");
    }
    thread::sleep(PATIENCE);
    while HAS_ASKED.swap(false, Relaxed) {
        thread::sleep(PATIENCE);
    }
    // Closing a lost device may never return, so the next try gets a thread of its own.
    thread::spawn(move || play(sound, tell));
}

fn open(sound: Sound) -> MaResult<Device<f32>> {
    // With no device, ALSA would print a page of errors. Our own wait for the lock meanwhile.
    let _turn = std::io::stderr().lock();
    #[cfg(target_os = "linux")]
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
        .with_callback(move |_, samples| {
            HAS_ASKED.store(true, Relaxed);
            sound.fill(samples);
        })?;
    device.device_start()?;
    Ok(device)
}
