//! What a screen is.

use super::Context;
use crate::toolkit::ui::Ui;
use anyhow::Result;

/// One page of the program. Screens lie in a stack, and only the top one runs.
pub trait Screen {
    /// For the window's title bar.
    fn title(&self) -> String;

    /// Describes the screen, which both handles input and paints: see [`crate::toolkit::ui`].
    fn show(&mut self, ui: &mut Ui, cx: &mut Context);

    /// Lets time pass. Returns whether the screen looks different for it.
    fn advance(&mut self, _seconds: f32, _ui: &Ui, _cx: &mut Context) -> bool {
        false
    }

    /// Whether a tune belongs with the screen as it stands.
    fn has_music(&self) -> bool {
        false
    }

    /// Called when a game takes its place on its menu.
    fn enter(&mut self, _cx: &mut Context) {}

    /// Called when the screen above this one closes.
    fn uncover(&mut self, _cx: &mut Context) {}

    /// Called now and then on every screen of the stack, covered or not.
    fn autosave(&mut self, _cx: &mut Context) {}

    /// Called before the screen goes, in any way, to save what would be lost. If that fails, the
    /// screen stays unless the window itself is closing.
    fn close(&mut self, _cx: &Context) -> Result<()> {
        Ok(())
    }

    /// Stores the replay of the screen's game, if it has one, and tells where.
    fn write_replay(&self, _cx: &Context) -> Option<Result<String>> {
        None
    }
}

/// A change to the stack of screens.
pub enum Go {
    To(Box<dyn Screen>),
    /// Starts a game. It lies right on its menu, whatever screens led to it.
    Play(Box<dyn Screen>),
    /// Leaves the game, and puts this screen in the place of its menu.
    Menu(Box<dyn Screen>),
    Back,
    /// To the start screen.
    Home,
}
