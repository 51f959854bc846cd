//! Letter case does not matter in a scenario, except in the few values that are the user's own text.

use toml::Value;

/// Whether the text under this key keeps its letter case.
fn keeps_case(path: &[&str]) -> bool {
    matches!(path, ["map", "rows"] | ["terrain", _, "symbol"] | ["units", _] | ["behaviour", _, ..])
}

/// Puts the keys below `path` in lower case, and all text that does not keep its case.
pub(super) fn fold_case(path: &[&str], value: Value) -> Value {
    if keeps_case(path) {
        return value;
    }
    match value {
        Value::String(text) => text.to_lowercase().into(),
        Value::Array(items) => {
            Value::Array(items.into_iter().map(|item| fold_case(path, item)).collect())
        }
        Value::Table(section) => {
            let mut folded = toml::Table::new();
            for (name, inner) in section {
                let name = name.to_lowercase();
                let inner = fold_case(&[path, &[name.as_str()]].concat(), inner);
                folded.insert(name, inner);
            }
            folded.into()
        }
        other => other,
    }
}
