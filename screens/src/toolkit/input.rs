//! What the user does.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// Something that the user did. Positions and sizes are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down, or the system repeated one that is held.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// A character was typed.
    Text(char),
    /// The pointer is now this far across and down.
    MouseMove(f32, f32),
    /// The main mouse button went down.
    MouseDown,
    /// The main mouse button came up.
    MouseUp,
    /// The wheel turned by this many notches, away from the user.
    Scroll(f32),
    /// The window has this width and height.
    Resize(usize, usize),
    /// Another window now gets the keys.
    FocusLost,
}

/// Calls a macro with the name of every [`Key`]. A frontend whose library uses the same names can
/// so translate its keys without listing them again.
#[macro_export]
macro_rules! with_key_names {
    ($callback:ident) => {
        $callback! {
            A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
            Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
            Left Right Up Down Home End PageUp PageDown Insert Delete
            Space Enter Escape Tab Backspace Pause Menu CapsLock
            LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt LeftSuper RightSuper
            Apostrophe Backquote Backslash Comma Equal LeftBracket Minus Period RightBracket
            Semicolon Slash
            NumPad0 NumPad1 NumPad2 NumPad3 NumPad4 NumPad5 NumPad6 NumPad7 NumPad8 NumPad9
            NumPadDot NumPadSlash NumPadAsterisk NumPadMinus NumPadPlus NumPadEnter
        }
    };
}

macro_rules! define_key {
    ($($name:ident)*) => {
        /// A key of the keyboard. Its name, in any letter case, parses to it.
        ///
        /// ```
        /// use screens::Key;
        ///
        /// assert_eq!("leftshift".parse(), Ok(Key::LeftShift));
        /// assert_eq!(Key::Key7.to_string(), "7");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(into = "String", try_from = "String")]
        #[expect(missing_docs, reason = "each is named after its key")]
        pub enum Key { $($name),* }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// As the settings file spells it.
            fn name(self) -> &'static str {
                let variant = match self { $(Self::$name => stringify!($name)),* };
                variant.trim_start_matches("Key")
            }
        }
    };
}

with_key_names!(define_key);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let bare = name.trim().trim_start_matches("Key");
        let key = Self::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(bare));
        key.copied().ok_or_else(|| {
            format!("no key is called {name:?}; names are like A, 7, Left, Space and LeftShift")
        })
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
