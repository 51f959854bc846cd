//! Stands in for the command line's bot process: its lines are the fuzzer's.

use anyhow::{Context, Result};
use serde_json::Value;

pub struct BotProcess(pub std::vec::IntoIter<Value>);

impl BotProcess {
    pub fn send(&self, _message: Value) {}

    pub fn expect(&mut self, kind: &str) -> Result<Value> {
        self.0.find(|message| message["type"] == kind).context("the bot fell silent")
    }
}
