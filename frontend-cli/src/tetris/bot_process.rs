//! A child process that exchanges lines of JSON, and can neither stall nor outlive its parent's run.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use desktop::Interrupt;
use process_wrap::std::{ChildWrapper, CommandWrap};
use serde_json::{Value, json};

use crate::terminal::printable;

const MAX_LINE_BYTES: u64 = 1 << 20;
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

pub struct BotProcess {
    child: Box<dyn ChildWrapper>,
    outgoing: Sender<Value>,
    incoming: Receiver<Vec<u8>>,
    interrupt: Interrupt,
    time_limit: Duration,
}

/// Runs `line` in the platform's shell, grouped so that all it starts can be ended at once.
#[cfg(unix)]
fn shell(line: &str) -> CommandWrap {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::std::ProcessGroup::leader());
    command
}

#[cfg(windows)]
fn shell(line: &str) -> CommandWrap {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{line}\""));
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::std::JobObject);
    command
}

impl BotProcess {
    pub fn spawn(line: &str, time_limit: Duration, interrupt: Interrupt) -> Result<Self> {
        let mut command = shell(line);
        command.command_mut().stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot start the bot")?;
        let mut stdin = child.stdin().take().expect("it is piped");
        let mut stdout = BufReader::new(child.stdout().take().expect("it is piped"));

        // Either pipe can block for ever, so each has a thread, which ends when the pipe closes.
        let (outgoing, to_write) = mpsc::channel::<Value>();
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|message| stdin.write_all(format!("{message}\n").as_bytes()))
        });
        let (read, incoming) = mpsc::sync_channel(1);
        thread::spawn(move || {
            loop {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
                if !matches!(length, Ok(1..)) || read.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, outgoing, incoming, interrupt, time_limit })
    }

    /// A bot that has gone is noticed when its answer is due.
    pub fn send(&self, message: Value) {
        self.outgoing.send(message).ok();
    }

    /// Waits for a message of this type. The protocol says to pass over unknown types.
    pub fn expect(&mut self, kind: &str) -> Result<Value> {
        let started = Instant::now();
        while started.elapsed() < self.time_limit {
            ensure!(!self.interrupt.requested(), "interrupted");
            let line = match self.incoming.recv_timeout(Duration::from_millis(20)) {
                Ok(line) if line.trim_ascii().is_empty() => continue,
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait()? {
                    Some(status) => bail!("the bot ended ({status}) before it sent `{kind}`"),
                    None => {
                        thread::sleep(Duration::from_millis(5));
                        continue;
                    }
                },
            };
            ensure!((line.len() as u64) < MAX_LINE_BYTES, "the bot sent a line of 1 MiB or more");
            let message: Value = serde_json::from_slice(&line).with_context(|| {
                let start = String::from_utf8_lossy(&line[..line.len().min(80)]);
                format!("the bot sent bad JSON, `{}`", printable(start.trim()))
            })?;
            match message["type"].as_str() {
                Some("error") => bail!("the bot gave up, with the reason {}", message["reason"]),
                Some(sent) if sent == kind => return Ok(message),
                _ => {}
            }
        }
        bail!("the bot sent no `{kind}` in {:?}; --bot-timeout allows longer", self.time_limit)
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.send(json!({"type": "stop"}));
        self.send(json!({"type": "quit"}));
        // Its output closes when it exits.
        let deadline = Instant::now() + TIME_TO_QUIT;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && self.incoming.recv_timeout(left).is_ok()
        {}
        self.child.kill().or_else(|_| self.child.wait().map(drop)).ok();
    }
}
