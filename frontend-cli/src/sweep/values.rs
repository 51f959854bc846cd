//! The keys and values of `--vary`, as people write them.

/// A key, and the values that it takes.
pub type Varied = (String, Vec<String>);

pub fn read_varied(key: &str, list: &str) -> Varied {
    let key = tidy_key(key);
    let values = tidy_values(&key, split(list));
    (key, values)
}

pub fn tidy_key(key: &str) -> String {
    let parts: Vec<&str> = key.split('.').map(str::trim).collect();
    parts.join(".").to_lowercase()
}

/// Each value in its plain form: numbers by size, and then the rest.
pub fn tidy_values<'a>(key: &str, values: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut values: Vec<String> = values.into_iter().map(|value| plain(key, value)).collect();
    let size = |value: &str| value.parse().unwrap_or(f64::INFINITY);
    values.sort_by(|a, b| size(a).total_cmp(&size(b)).then_with(|| a.cmp(b)));
    values
}

/// A number as a spreadsheet reads it, such as `1000` for `1e3`. Anything else is in lower case,
/// unless it may hold a map's symbols or the name of a unit.
pub fn plain(key: &str, value: &str) -> String {
    let keeps_case =
        ["map", "terrain", "units"].contains(&key.split('.').next().unwrap_or_default());
    match value.replace('_', "").parse::<f64>() {
        // Adding zero turns -0 into 0.
        Ok(number) if number.is_finite() => (number + 0.0).to_string(),
        _ if keeps_case => value.into(),
        _ => value.to_lowercase(),
    }
}

/// Splits at commas, spaces and line breaks, but not inside TOML's braces, brackets or quotes.
fn split(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut open_quote = None;
    let is_separator = |letter: char| {
        match (open_quote, letter) {
            (Some(quote), _) if letter == quote => open_quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => open_quote = Some(letter),
            (None, '{' | '[') => depth += 1,
            (None, '}' | ']') => depth -= 1,
            (None, _) => return depth == 0 && (letter == ',' || letter.is_whitespace()),
        }
        false
    };
    list.split(is_separator).filter(|value| !value.is_empty()).collect()
}
