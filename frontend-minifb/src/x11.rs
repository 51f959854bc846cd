//! What minifb lacks and X11 has: every click however short, and the window manager's full screen.

use anyhow::Result;
use screens::Event;
use std::sync::mpsc::Sender;
use x11rb::protocol::Event::{ButtonPress, ButtonRelease};
use x11rb::protocol::xproto::{self as x, ConnectionExt, EventMask};
use x11rb::{connection::Connection, rust_connection::RustConnection};

pub struct X11 {
    server: RustConnection,
    root: x::Window,
    window: x::Window,
}

impl X11 {
    /// Lays an unseen pane over `window`, so that its buttons are queued here and not in minifb.
    pub fn attach(window: &minifb::Window) -> Result<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let (window, pane) = (window.get_window_handle() as x::Window, server.generate_id()?);
        let buttons = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let wants = x::CreateWindowAux::new().event_mask(buttons);
        let (side, unseen) = (i16::MAX as u16, x::WindowClass::INPUT_ONLY);
        server.create_window(0, pane, window, 0, 0, side, side, 0, unseen, 0, &wants)?.check()?;
        server.map_window(pane)?.check()?;
        Ok(Self { root: server.setup().roots[screen].root, server, window })
    }

    pub fn send_buttons(&self, events: &Sender<Event>) {
        while let Ok(Some(event)) = self.server.poll_for_event() {
            let (button, what) = match event {
                ButtonPress(button) if button.detail == 1 => (button, Event::MouseDown),
                ButtonRelease(button) if button.detail == 1 => (button, Event::MouseUp),
                ButtonPress(wheel) if wheel.detail == 4 => (wheel, Event::Scroll(1.0)),
                ButtonPress(wheel) if wheel.detail == 5 => (wheel, Event::Scroll(-1.0)),
                _ => continue,
            };
            _ = events.send(Event::MouseMove(button.event_x.into(), button.event_y.into()));
            _ = events.send(what);
        }
    }

    pub fn set_fullscreen(&self, on: bool) -> Result<()> {
        let atom = |name| anyhow::Ok(self.server.intern_atom(false, name)?.reply()?.atom);
        let change = [on.into(), atom(b"_NET_WM_STATE_FULLSCREEN".as_slice())?, 0, 1, 0];
        let message = x::ClientMessageEvent::new(32, self.window, atom(b"_NET_WM_STATE")?, change);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.server.send_event(false, self.root, manager, message)?.check()?)
    }
}
