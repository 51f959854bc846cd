use std::fmt::Display;

/// Why a scenario, an input or a snapshot was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a scenario. The message shows the line.
    #[error("{0}")]
    Syntax(String),
    /// A key is unknown, or its value is not allowed.
    #[error("`{key}` {problem}")]
    Key {
        /// The dotted path, such as `species.lion.count`.
        key: String,
        /// What is wrong, and what is allowed.
        problem: String,
    },
    /// Several keys have values that are not allowed. The message has a line for each.
    #[error("{}", list(problems, advice.as_deref()))]
    Keys {
        /// An [`Error::Key`] for each.
        problems: Vec<Error>,
        /// How to choose values that go together, if they must.
        advice: Option<String>,
    },
    /// The world has a [`Behaviour`](crate::Behaviour) of this name, and it was not given one that fits.
    #[error(
        "this world runs the behaviour {0:?}, which this program lacks; open it with the program that made it"
    )]
    MissingBehaviour(String),
    /// The snapshot describes a world that the rules cannot reach.
    #[error("impossible world: {0}")]
    Impossible(&'static str),
}

fn list(problems: &[Error], advice: Option<&str>) -> String {
    let mut lines = vec![format!("{} values are not allowed:", problems.len())];
    lines.extend(problems.iter().map(|problem| format!("  {problem}")));
    lines.extend(advice.map(String::from));
    lines.join("\n")
}

impl Error {
    pub(crate) fn key(key: impl Display, problem: impl Display) -> Self {
        Self::Key { key: key.to_string(), problem: problem.to_string() }
    }

    /// `key` names something that is not among `known`.
    pub(crate) fn unknown<'a>(
        key: impl Display,
        what: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        let known: Vec<&str> = known.into_iter().map(String::as_str).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        Self::key(key, format!("names no {what}; the scenario has: {known}"))
    }
}
