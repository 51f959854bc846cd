use serde::{Deserialize, Serialize};

/// What a scenario's numbers stand for: its `[units]`. These are only labels, for plots and the window.
///
/// With `time = "day"`, every time that this crate gives in seconds is in days.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Units {
    /// The name of one second, such as `day`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The name of one world unit, such as `km`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<String>,
    /// The name of one point of energy, such as `kg`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy: Option<String>,
}

impl Units {
    pub(super) fn are_unnamed(&self) -> bool {
        *self == Self::default()
    }
}
