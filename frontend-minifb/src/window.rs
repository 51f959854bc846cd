//! The window and its loop.

use crate::keyboard::Keyboard;
use anyhow::Result;
use desktop::Interrupt;
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};
use screens::{App, Event};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);
/// minifb tells only whether a button is down now, so it is asked this often between frames.
/// Under X11 no click is missed anyway.
const POLL: Duration = if cfg!(target_os = "linux") { FRAME } else { Duration::from_millis(2) };
/// minifb does not tell when the window is uncovered, so even a still picture is sent this often.
const REFRESH: Duration = Duration::from_millis(500);
/// Each system has its own size of notch, so one turn of the wheel counts for at most this many.
const MOST_NOTCHES: f32 = 2.0;

pub struct Window {
    minifb: minifb::Window,
    #[cfg(target_os = "linux")]
    x11: crate::x11::X11,
    events: (Sender<Event>, Receiver<Event>),
    seen: Seen,
    is_fullscreen: bool,
}

/// What minifb has no callback for, as it was last seen.
#[derive(Default)]
struct Seen {
    size: (usize, usize),
    pointer: (f32, f32),
    button: bool,
    active: bool,
}

impl Window {
    pub fn open((width, height): (usize, usize), borderless: bool) -> Result<Self> {
        let scale_mode = ScaleMode::UpperLeft;
        let options = WindowOptions { resize: true, borderless, scale_mode, ..Default::default() };
        let mut minifb = minifb::Window::new("sameseed", width, height, options)?;
        let events = channel();
        minifb.set_input_callback(Box::new(Keyboard::new(events.0.clone())));
        minifb.set_target_fps(0);
        #[cfg(target_os = "linux")]
        {
            // X11 wants the width, the height and then the pixels, each as a long.
            let icon: Vec<u64> = [64, 64].into_iter().chain(App::icon(64)).map(u64::from).collect();
            minifb.set_icon(minifb::Icon::Buffer(icon.as_ptr(), icon.len() as u32));
        }
        Ok(Self {
            #[cfg(target_os = "linux")]
            x11: crate::x11::X11::attach(&minifb)?,
            minifb,
            events,
            seen: Seen::default(),
            is_fullscreen: false,
        })
    }

    /// Runs `app` until the window is closed, or a signal asks the program to stop.
    pub fn run(&mut self, app: &mut App, interrupt: &Interrupt) -> Result<()> {
        #[cfg(sound)]
        let speaker = crate::speaker::start(app.sound());
        let mut title = String::new();
        let mut frame_started = Instant::now();
        let mut last_shown = Instant::now();

        while self.minifb.is_open() && app.is_running() && !interrupt.requested() {
            std::thread::sleep(POLL.min(FRAME.saturating_sub(frame_started.elapsed())));
            self.minifb.update();
            self.send_changes();
            if frame_started.elapsed() < FRAME {
                continue;
            }
            for event in self.events.1.try_iter() {
                app.handle(event);
            }
            let now = Instant::now();
            app.advance(now - frame_started);
            frame_started = now;

            #[cfg(sound)]
            if let Ok(news) = speaker.try_recv() {
                app.notify(news);
            }
            // A window manager ignores a window that it has not shown yet.
            if self.is_fullscreen != app.is_fullscreen() && self.seen.active {
                self.set_fullscreen(app.is_fullscreen())?;
                self.is_fullscreen = app.is_fullscreen();
            }
            if title != app.title() {
                title = app.title();
                self.minifb.set_title(&title);
            }
            // On Windows minifb keeps pointing at the last picture, which a resize frees. So every
            // event must lead to a new picture before the next `update`.
            if app.has_changed() || last_shown.elapsed() > REFRESH {
                let (width, height) = app.size();
                self.minifb.update_with_buffer(app.draw(), width, height)?;
                self.send_changes();
                last_shown = Instant::now();
            }
        }
        Ok(())
    }

    #[cfg(target_os = "linux")]
    fn set_fullscreen(&mut self, on: bool) -> Result<()> {
        self.x11.set_fullscreen(on)
    }

    /// Opens another window in this one's place, with no border and as large as the screen.
    #[cfg(not(target_os = "linux"))]
    fn set_fullscreen(&mut self, on: bool) -> Result<()> {
        // minifb tells the screen's size only by fitting a window to it: a flat one, then a tall one.
        let fit = WindowOptions { scale: minifb::Scale::FitScreen, ..Default::default() };
        let fitted = |w, h| minifb::Window::new("", w, h, fit).map(|window| window.get_size());
        *self = Self::open(if on { (fitted(8, 1)?.0, fitted(1, 4)?.1) } else { App::SIZE }, on)?;
        self.minifb.set_position(0, 0);
        // The keys that were down in the old window never come up.
        Ok(self.events.0.send(Event::FocusLost)?)
    }

    fn send_changes(&mut self) {
        #[cfg(target_os = "linux")]
        self.x11.send_buttons(&self.events.0);
        let now = Seen {
            size: self.minifb.get_size(),
            pointer: self.minifb.get_mouse_pos(MouseMode::Pass).unwrap_or(self.seen.pointer),
            button: self.minifb.get_mouse_down(MouseButton::Left),
            // On macOS this is inverted, and changes only when the window first comes forward.
            active: cfg!(target_os = "macos") || self.minifb.is_active(),
        };
        let send = |event| _ = self.events.0.send(event);
        if now.size != self.seen.size {
            send(Event::Resize(now.size.0, now.size.1));
        }
        if now.pointer != self.seen.pointer {
            send(Event::MouseMove(now.pointer.0, now.pointer.1));
        }
        if now.button != self.seen.button {
            send(if now.button { Event::MouseDown } else { Event::MouseUp });
        }
        if let Some((_, notches)) = self.minifb.get_scroll_wheel() {
            send(Event::Scroll(notches.clamp(-MOST_NOTCHES, MOST_NOTCHES)));
        }
        if self.seen.active && !now.active {
            send(Event::FocusLost);
        }
        self.seen = now;
    }
}
