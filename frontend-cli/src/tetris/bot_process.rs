//! A child process that exchanges lines of JSON, and can neither stall nor outlive its parent's run.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use desktop::Interrupt;
use process_wrap::std::{ChildWrapper, CommandWrap};
use serde_json::{Value, json};

use crate::terminal::{note, printable};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// How much of a line that is not JSON is quoted.
const QUOTED_BYTES: usize = 80;
/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(20);
/// The most that a bot gets to quit after a signal, or after it has already run out of time.
const TIME_TO_QUIT_IN_HASTE: Duration = Duration::from_secs(3);

type Child = Box<dyn ChildWrapper>;

pub struct BotProcess {
    /// Shared, because a second Ctrl-C ends the program from another thread.
    child: Arc<Mutex<Child>>,
    /// Dropping it closes the bot's input.
    outgoing: Option<Sender<Value>>,
    incoming: Receiver<Vec<u8>>,
    interrupt: Interrupt,
    time_limit: Duration,
    has_timed_out: bool,
}

/// Measures a wait in short steps, and leaves out any time for which this process was stopped, as
/// by Ctrl-Z. That time is not the bot's fault.
struct Stopwatch {
    last_read: Instant,
    waited: Duration,
}

impl Stopwatch {
    /// A gap between two readings counts for no more than this.
    const LONGEST_STEP: Duration = POLL.saturating_mul(5);

    fn start() -> Self {
        Self { last_read: Instant::now(), waited: Duration::ZERO }
    }

    fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.waited += (now - self.last_read).min(Self::LONGEST_STEP);
        self.last_read = now;
        self.waited
    }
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
        let outgoing = write_in_background(child.stdin().take().expect("it is piped"));
        let incoming = read_in_background(child.stdout().take().expect("it is piped"));
        let child = Arc::new(Mutex::new(child));
        let while_it_lives = Arc::downgrade(&child);
        interrupt.before_abrupt_end(move || {
            if let Some(child) = while_it_lives.upgrade() {
                lock(&child).start_kill().ok();
            }
        });
        Ok(Self {
            child,
            outgoing: Some(outgoing),
            incoming,
            interrupt,
            time_limit,
            has_timed_out: false,
        })
    }

    /// A bot that has gone is noticed when its answer is due.
    pub fn send(&self, message: Value) {
        if let Some(outgoing) = &self.outgoing {
            outgoing.send(message).ok();
        }
    }

    /// Waits for a message of this type. The protocol says to pass over unknown types.
    pub fn expect(&mut self, kind: &str) -> Result<Value> {
        let mut stopwatch = Stopwatch::start();
        while stopwatch.read() < self.time_limit {
            ensure!(!self.interrupt.requested(), "interrupted");
            let message = match self.listen()? {
                Heard::Line(line) => parse(&line)?,
                Heard::Nothing => continue,
                Heard::Exit(status) => bail!("the bot ended ({status}) before it sent `{kind}`"),
            };
            match message["type"].as_str() {
                Some("error") => bail!("the bot gave up, with the reason {}", message["reason"]),
                Some(sent) if sent == kind => return Ok(message),
                _ => {}
            }
        }
        self.has_timed_out = true;
        bail!("the bot sent no `{kind}` in {:?}; --bot-timeout allows longer", self.time_limit)
    }

    /// Waits for at most [`POLL`].
    fn listen(&mut self) -> io::Result<Heard> {
        match self.incoming.recv_timeout(POLL) {
            Ok(line) if line.trim_ascii().is_empty() => Ok(Heard::Nothing),
            Ok(line) => Ok(Heard::Line(line)),
            Err(RecvTimeoutError::Timeout) => Ok(Heard::Nothing),
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(status) = lock(&self.child).try_wait()? {
                    return Ok(Heard::Exit(status));
                }
                thread::sleep(POLL);
                Ok(Heard::Nothing)
            }
        }
    }

    fn time_to_quit(&self) -> Duration {
        if self.has_timed_out || self.interrupt.requested() {
            self.time_limit.min(TIME_TO_QUIT_IN_HASTE)
        } else {
            self.time_limit
        }
    }
}

/// Asks the bot to quit, gives it time to write its own files, and then ends whatever is left of it.
impl Drop for BotProcess {
    fn drop(&mut self) {
        self.send(json!({"type": "stop"}));
        self.send(json!({"type": "quit"}));
        self.outgoing = None;
        let mut stopwatch = Stopwatch::start();
        while let Ok(Heard::Line(_) | Heard::Nothing) = self.listen() {
            let limit = self.time_to_quit();
            if stopwatch.read() >= limit {
                note(format_args!(
                    "note: the bot was still running {limit:?} after `quit`, and was killed"
                ));
                break;
            }
        }
        // Killing fails if the whole group has gone already.
        let mut child = lock(&self.child);
        if child.kill().is_err() {
            child.wait().ok();
        }
    }
}

fn lock(child: &Mutex<Child>) -> MutexGuard<'_, Child> {
    child.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Heard {
    Line(Vec<u8>),
    Nothing,
    /// The bot has closed its output and exited.
    Exit(ExitStatus),
}

fn parse(line: &[u8]) -> Result<Value> {
    ensure!((line.len() as u64) < MAX_LINE_BYTES, "the bot sent a line of 1 MiB or more");
    serde_json::from_slice(line).with_context(|| {
        let start = String::from_utf8_lossy(&line[..line.len().min(QUOTED_BYTES)]);
        format!("the bot sent bad JSON, `{}`", printable(start.trim()))
    })
}

// Either pipe can block for ever, so each has a thread, which ends when the pipe closes.

fn write_in_background(mut stdin: ChildStdin) -> Sender<Value> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        for message in messages {
            if stdin.write_all(format!("{message}\n").as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

fn read_in_background(stdout: ChildStdout) -> Receiver<Vec<u8>> {
    // One line waits at a time, so that a bot that never stops talking cannot fill the memory.
    let (sender, lines) = mpsc::sync_channel(1);
    let mut stdout = BufReader::new(stdout);
    thread::spawn(move || {
        loop {
            let mut line = Vec::new();
            let length = stdout.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            if !matches!(length, Ok(1..)) || sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}
