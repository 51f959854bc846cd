//! Values as people read them.

use crate::toolkit::input::Key;

/// 1234567 as `1,234,567`.
pub fn count(number: impl Into<u64>) -> String {
    let mut text = number.into().to_string();
    let mut comma = text.len();
    while comma > 3 {
        comma -= 3;
        text.insert(comma, ',');
    }
    text
}

/// A count in at most five characters: `9,999`, `12.3k`, `1.2M`.
pub fn brief(number: u64) -> String {
    // Each range ends where rounding would add a character.
    match number {
        ..10_000 => count(number),
        10_000..99_950 => format!("{:.1}k", number as f64 / 1e3),
        99_950..999_500 => format!("{:.0}k", number as f64 / 1e3),
        999_500..99_950_000 => format!("{:.1}M", number as f64 / 1e6),
        _ => format!("{:.0}M", number as f64 / 1e6),
    }
}

/// Rounded to three significant figures.
pub fn three_figures(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

/// `2:05`, or `1:02:05` from an hour on.
pub fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => text,
    }
}

/// What is printed on a key.
pub fn key(key: Key) -> String {
    let symbol = match key {
        Key::Left => "←",
        Key::Right => "→",
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Escape => "Esc",
        Key::LeftShift => "Shift",
        Key::LeftCtrl => "Ctrl",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        Key::Minus => "−",
        Key::Equal => "=",
        Key::LeftBracket => "[",
        Key::RightBracket => "]",
        _ => {
            return key
                .to_string()
                .replace("NumPad", "Num ")
                .replace("Left", "L ")
                .replace("Right", "R ");
        }
    };
    symbol.to_owned()
}

/// A whole number as people type it, such as `10,000`, or nothing if the text is blank. `what`
/// names it in an error.
pub fn parse_optional(text: &str, what: &str) -> anyhow::Result<Option<u64>> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let mut groups = text.trim().split([',', '_', ' ']);
    let mut digits = groups.next().unwrap_or_default().to_owned();
    for group in groups {
        // In "1,5" the comma is a decimal point.
        anyhow::ensure!(group.len() == 3, "{what} must be a whole number.");
        digits += group;
    }
    match digits.parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => anyhow::bail!("{what} must be a whole number from 0 up, of at most 19 digits."),
    }
}
