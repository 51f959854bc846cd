//! The window and its loop.

use crate::keyboard::Keyboard;
use anyhow::Result;
use desktop::Interrupt;
use minifb::{MouseButton, MouseMode, Scale, ScaleMode, Window, WindowOptions};
use screens::{App, Event};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);
/// minifb does not tell when the window is uncovered, so even a still picture is sent this often.
const REFRESH: Duration = Duration::from_millis(500);
/// Each system has its own size of notch, so one turn of the wheel counts for at most this many.
const MOST_NOTCHES: f32 = 2.0;

/// Runs `app` until the window is closed, or a signal asks the program to stop.
pub fn run(window: &mut Window, app: &mut App, interrupt: &Interrupt) -> Result<()> {
    let (sender, events) = channel();
    window.set_input_callback(Box::new(Keyboard::new(sender.clone())));
    #[cfg(feature = "sound")]
    let mut speaker = crate::speaker::Speaker::default();
    let mut polled = Polled::default();
    let mut title = String::new();
    let mut frame_started = Instant::now();
    let mut last_shown = Instant::now();

    while window.is_open() && app.is_running() && !interrupt.requested() {
        window.update();
        polled.send_changes(window, &sender);
        for event in events.try_iter() {
            app.handle(event);
        }
        let now = Instant::now();
        app.advance(now - frame_started);
        frame_started = now;

        #[cfg(feature = "sound")]
        speaker.attend(app);
        if title != app.title() {
            title = app.title();
            window.set_title(&title);
        }
        // On Windows minifb keeps pointing at the last picture, which a resize frees. So every
        // event must lead to a new picture before the next `update`.
        if app.has_changed() || last_shown.elapsed() > REFRESH {
            let (width, height) = app.size();
            window.update_with_buffer(app.draw(), width, height)?;
            polled.send_changes(window, &sender);
            last_shown = Instant::now();
        }
        std::thread::sleep(FRAME.saturating_sub(frame_started.elapsed()));
    }
    Ok(())
}

pub fn open(fullscreen: bool) -> minifb::Result<Window> {
    let options = WindowOptions {
        resize: true,
        borderless: fullscreen,
        scale_mode: ScaleMode::UpperLeft,
        ..Default::default()
    };
    // minifb tells the screen's size only by fitting a window to it: here a flat one, then a tall one.
    let fitted = |width, height| {
        let options = WindowOptions { scale: Scale::FitScreen, resize: false, ..options };
        Window::new("sameseed", width, height, options).map(|window| window.get_size())
    };
    let (width, height) = if fullscreen { (fitted(8, 1)?.0, fitted(1, 4)?.1) } else { App::SIZE };
    let mut window = Window::new("sameseed", width, height, options)?;
    window.set_target_fps(0);
    if fullscreen {
        window.set_position(0, 0);
    }
    #[cfg(target_os = "linux")]
    {
        // X11 wants the width, the height and then the pixels, each as a long.
        let icon: Vec<u64> = [64, 64].into_iter().chain(App::icon(64)).map(u64::from).collect();
        window.set_icon(minifb::Icon::Buffer(icon.as_ptr(), icon.len() as u32));
    }
    Ok(window)
}

/// What minifb has no callback for, as it was last seen.
#[derive(Default)]
struct Polled {
    size: (usize, usize),
    pointer: (f32, f32),
    button: bool,
    active: bool,
}

impl Polled {
    fn send_changes(&mut self, window: &Window, events: &Sender<Event>) {
        let now = Self {
            size: window.get_size(),
            pointer: window.get_mouse_pos(MouseMode::Pass).unwrap_or(self.pointer),
            button: window.get_mouse_down(MouseButton::Left),
            // On macOS this is inverted, and changes only when the window first comes forward.
            active: cfg!(target_os = "macos") || window.is_active(),
        };
        let send = |event| _ = events.send(event);
        if now.size != self.size {
            send(Event::Resize(now.size.0, now.size.1));
        }
        if now.pointer != self.pointer {
            send(Event::MouseMove(now.pointer.0, now.pointer.1));
        }
        if now.button != self.button {
            send(if now.button { Event::MouseDown } else { Event::MouseUp });
        }
        if let Some((_, notches)) = window.get_scroll_wheel() {
            send(Event::Scroll(notches.clamp(-MOST_NOTCHES, MOST_NOTCHES)));
        }
        if self.active && !now.active {
            send(Event::FocusLost);
        }
        *self = now;
    }
}
