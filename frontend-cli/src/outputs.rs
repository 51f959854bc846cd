//! The one owner of every file that a command is asked to write.
//!
//! A file can be written only through an [`Output`], and only [`Outputs`] gives one. It does so
//! before the work starts, if the file can be written and nothing else of the command is that file.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use desktop::{check_overlap, is_same_file};
use persistence::AtomicFile;

use crate::terminal::{self, is_unread, note};

const STDOUT: &str = "/dev/stdout";
const STDERR: &str = "/dev/stderr";
const BUFFER_BYTES: usize = 64 << 10;

/// The files that one command reads, and those that it has claimed to write.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<Output>,
}

/// A file that the command may write.
#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    /// Replaced whole, or not at all.
    File,
    /// A device, a pipe or an open descriptor, which is appended to.
    Stream,
    // Opening these two anew would give them a second position in a redirected file.
    Stdout,
    Stderr,
}

impl Outputs {
    /// Protects a file from the outputs that are claimed after this.
    pub fn protect(&mut self, input: impl Into<PathBuf>) {
        self.inputs.push(input.into());
    }

    pub fn claim(&mut self, path: &Path) -> Result<Output> {
        let output = Output::new(path).with_context(|| cannot_write(path))?;
        if output.destination == Destination::Stdout {
            let is_free = self.claimed.iter().all(|it| it.destination != Destination::Stdout);
            ensure!(is_free, "standard output is named for two outputs");
            terminal::leave_stdout_to_a_file();
        }
        self.spare_inputs(&output)?;
        for other in &self.claimed {
            check_overlap(&[], &[&other.path, &output.path])?;
        }
        self.claimed.push(output.clone());
        Ok(output)
    }

    /// Refuses an output that is one of the protected files.
    pub fn spare_inputs(&self, output: &Output) -> Result<()> {
        let inputs: Vec<&Path> = self.inputs.iter().map(PathBuf::as_path).collect();
        check_overlap(&inputs, &[&output.path])
    }

    /// Claims the file of an option, if that was given.
    pub fn claim_option(&mut self, path: &Option<PathBuf>) -> Result<Option<Output>> {
        path.as_deref().map(|path| self.claim(path)).transpose()
    }

    pub fn count(&self) -> usize {
        self.claimed.len()
    }
}

impl Output {
    fn new(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self { path: STDOUT.into(), destination: Destination::Stdout });
        }
        let destination = if is_same_file(path, STDOUT.as_ref()) {
            Destination::Stdout
        } else if is_same_file(path, STDERR.as_ref()) {
            Destination::Stderr
        } else if AtomicFile::target(path)?.is_some() {
            // A trial. A stream gets none, since closing a pipe tells its reader that there is no more.
            AtomicFile::create(path)?;
            Destination::File
        } else {
            // This refuses a descriptor that is not open.
            path.metadata()?;
            Destination::Stream
        };
        Ok(Self { path: path.into(), destination })
    }

    /// The file that is there now and would be replaced.
    pub fn old_file(&self) -> Option<&Path> {
        (!self.is_stream() && self.path.exists()).then_some(&self.path)
    }

    /// Whether somebody may be reading while it is written.
    pub fn is_stream(&self) -> bool {
        self.destination != Destination::File
    }

    pub fn open(&self) -> Result<BufWriter<Sink>> {
        let sink = match self.destination {
            Destination::Stdout => Sink::Standard(Box::new(io::stdout())),
            Destination::Stderr => Sink::Standard(Box::new(io::stderr())),
            Destination::File | Destination::Stream => Sink::File(
                AtomicFile::create(&self.path).with_context(|| cannot_write(&self.path))?,
            ),
        };
        Ok(BufWriter::with_capacity(BUFFER_BYTES, sink))
    }

    /// Puts what was `written` in place. After a failure, the old file stays.
    pub fn finish(&self, out: BufWriter<Sink>, written: Result<()>) -> Result<()> {
        match written.and_then(|()| Ok(commit(out)?)) {
            Err(error) if !is_unread(&error) => Err(error.context(cannot_write(&self.path))),
            _ => Ok(()),
        }
    }

    pub fn write_with(&self, fill: impl FnOnce(&mut BufWriter<Sink>) -> Result<()>) -> Result<()> {
        let mut out = self.open()?;
        let written = fill(&mut out);
        self.finish(out, written)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|out| Ok(out.write_all(bytes)?))
    }
}

pub enum Sink {
    File(AtomicFile),
    Standard(Box<dyn Write>),
}

impl Sink {
    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::File(file) => file,
            Self::Standard(stream) => stream,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}

fn commit(out: BufWriter<Sink>) -> io::Result<()> {
    match out.into_inner()? {
        Sink::File(file) => file.commit(),
        Sink::Standard(mut stream) => stream.flush(),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Reports each failure among jobs that were all tried, since one file is no reason to lose another.
pub fn all_done(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    let last = errors.pop();
    for error in errors {
        note(format_args!("error: {error:#}"));
    }
    last.map_or(Ok(()), Err)
}
