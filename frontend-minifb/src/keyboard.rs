//! minifb's keys and characters, as the screens' events.

use minifb::InputCallback;
use screens::{Event, Key};
use std::sync::mpsc::Sender;

/// Keys come by callback, because polling misses a tap that fits between two frames.
pub struct Keyboard {
    events: Sender<Event>,
    /// The first half of a character that Windows or macOS sends as two.
    first_half: Option<u16>,
}

impl Keyboard {
    pub fn new(events: Sender<Event>) -> Self {
        Self { events, first_half: None }
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let first_half = self.first_half.take();
        if let Some(typed) = char::from_u32(code) {
            _ = self.events.send(Event::Text(typed));
        } else if let Some(first_half) = first_half
            && let Some(Ok(typed)) = char::decode_utf16([first_half, code as u16]).next()
        {
            _ = self.events.send(Event::Text(typed));
        } else {
            self.first_half = Some(code as u16);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = translate(key) {
            _ = self.events.send(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match key {
                $(minifb::Key::$name => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    screens::with_key_names!(same_names)
}
