//! Between the way that people write values and the way that TOML and serde do.

use toml::Value;

/// Whole numbers up to this are exact in a float, and fit TOML's integers.
const MAX_PLAIN: f64 = 1e15;

/// serde's words for what it found or expected, each with a word from the manual.
const PLAIN_WORDS: &[(&str, &str)] = &[
    ("expected u32", "expected a whole number from 0 up"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected a list in square brackets, with each name in quotes"),
    ("expected a map", "expected a section"),
    ("expected a boolean", "expected true or false"),
    ("expected a string", "expected text"),
    ("invalid value: string", "found the text"),
    ("expected string only", "expected a name"),
    ("wanted string or table", "expected a name"),
    ("invalid type: unit variant, ", ""),
    ("invalid type: map", "found a section"),
    ("invalid type: sequence", "found a list"),
    ("invalid type: string", "found the text"),
    ("invalid type: boolean", "found"),
    ("invalid type: integer", "found"),
    ("invalid value: integer", "found"),
    ("invalid type: floating point", "found"),
    (" as i128", ""),
    (" as u128", ""),
    ("unknown variant", "unknown name"),
];

/// An error message without the names of Rust's types, which mean nothing to someone editing a file.
pub(super) fn plainly(message: &str) -> String {
    let mut message = message.trim_end().to_string();
    for (technical, plain) in PLAIN_WORDS {
        message = message.replace(technical, plain);
    }
    message
}

/// A number in its plainest spelling: `30` for 30.0, and `1000` for 1e3.
pub(super) fn plain_number(number: f64) -> String {
    // Adding zero turns -0 into 0.
    if number.abs() < MAX_PLAIN { (number + 0.0).to_string() } else { format!("{number:e}") }
}

/// A value on one line, with plain numbers and no spaces.
pub(super) fn plain_value(value: &Value) -> String {
    match value {
        Value::Float(number) => plain_number(*number).to_lowercase(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(plain_value).collect();
            format!("[{}]", items.join(","))
        }
        Value::Table(table) => {
            let entry =
                |(key, value): (&String, _)| format!("{}={}", quoted(key), plain_value(value));
            let entries: Vec<String> = table.iter().map(entry).collect();
            format!("{{{}}}", entries.join(","))
        }
        other => other.to_string(),
    }
}

/// A key in quotes, if TOML needs them.
fn quoted(key: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if !key.is_empty() && key.chars().all(is_bare) {
        key.into()
    } else {
        Value::from(key).to_string()
    }
}

/// One value as a person wrote it. What is not TOML is text.
pub(super) fn read_value(text: &str) -> Value {
    let respelt = respelt(&format!("={text}"));
    respelt[1..].parse().unwrap_or_else(|_| text.into())
}

/// TOML in lower case outside its strings, in which each number after an `=` is spelt plainly. TOML
/// itself refuses `TRUE`, `08` and `.5`, and would not take `1e3` or `4.0` for a count.
pub(super) fn respelt(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(['=', '#', '"', '\'']) {
        let (before, from_mark) = rest.split_at(start);
        let (piece, after) = from_mark.split_at(piece_length(from_mark));
        plain += &before.to_lowercase();
        if piece.starts_with('=') {
            plain += &respelt_assignment(piece).unwrap_or_else(|| piece.to_lowercase());
        } else {
            plain += piece;
        }
        rest = after;
    }
    plain + &rest.to_lowercase()
}

/// The length of the comment, the string, or the `=` and word that `text` starts with.
fn piece_length(text: &str) -> usize {
    if text.starts_with('#') {
        return text.find('\n').unwrap_or(text.len());
    }
    if let Some(value) = text.strip_prefix('=') {
        let in_word = |letter: char| letter.is_alphanumeric() || "._+-".contains(letter);
        return text.len()
            - value.trim_start_matches([' ', '\t']).trim_start_matches(in_word).len();
    }
    let quotes = ["\"\"\"", "'''", "\"", "'"];
    let quote = quotes.into_iter().find(|it| text.starts_with(it)).expect("a string starts here");
    let mut escaped = false;
    for (at, letter) in text.char_indices().skip(quote.len()) {
        if !escaped && text[at..].starts_with(quote) {
            return at + quote.len();
        }
        escaped = !escaped && letter == '\\' && quote.starts_with('"');
    }
    text.len()
}

/// `= 1000` for `= 1e3`, and nothing for a piece that assigns no number.
fn respelt_assignment(piece: &str) -> Option<String> {
    let word = piece.strip_prefix('=')?.trim_start();
    let number = word.replace('_', "").parse().ok().filter(|it: &f64| it.is_finite())?;
    Some(piece.replace(word, &plain_number(number)))
}
