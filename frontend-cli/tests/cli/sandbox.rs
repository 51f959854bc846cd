use std::fs;
#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sameseed");

/// An empty working folder, with the data folder inside it.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        #[cfg(unix)]
        undo_nohup();
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The sorted names in a folder.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("SAMESEED_DATA_DIR", self.path("data"));
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs a line of the shell, in which `"$0"` is the program.
    pub fn shell(&self, line: &str) -> Ran {
        self.program("sh").args(["-c", line, BINARY]).output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// The output of a command that must succeed without a remark.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "{arguments}");
        ran.stdout
    }

    /// Runs `eco sweep`, which must succeed and show its plan.
    #[track_caller]
    pub fn sweep(&self, arguments: &str) -> Ran {
        self.run(&format!("eco sweep {arguments}")).says(0, "plan: ")
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }
}

/// Under `nohup` every child would ignore SIGHUP, and a test that sends it would wait for ever. A
/// handler is not inherited, and this one does what the signal does by default.
#[cfg(unix)]
fn undo_nohup() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGHUP, always)
            .unwrap();
    });
}

#[derive(Debug)]
pub struct Ran {
    /// As a shell gives it: 128 and more is the signal that ended the program.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let status = output.status.code();
        #[cfg(unix)]
        let status = status.or(ExitStatusExt::signal(&output.status).map(|signal| 128 + signal));
        Self { status, stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn says(self, status: i32, cause: &str) -> Self {
        assert!(
            self.status == Some(status) && self.stderr.contains(cause),
            "no {cause:?} in {self:?}"
        );
        self
    }
}

/// The cells of a CSV's column.
#[track_caller]
pub fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let index = header.iter().position(|&title| title == name).unwrap();
    rows.inspect(|row| assert_eq!(row.len(), header.len())).map(|row| row[index]).collect()
}
