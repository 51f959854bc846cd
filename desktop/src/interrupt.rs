//! Signals: a program that is asked to stop writes its files first, and then ends by that signal.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A person sends these, so a second one means "now".
const URGENT: [c_int; 2] = [SIGINT, SIGTERM];
const POLL: Duration = Duration::from_millis(10);
/// `timeout` sends its signal twice at once. No finger is this quick.
const ECHO: Duration = Duration::from_millis(30);

/// The signal that asked the program to stop, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static LAST_WISHES: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());

/// Turns Ctrl-C, a scheduler's SIGTERM or SIGXCPU, and a lost terminal's SIGHUP into a request that
/// a program can honour between ticks. A second Ctrl-C or SIGTERM ends it at once.
///
/// ```no_run
/// use desktop::Interrupt;
///
/// let interrupt = Interrupt::catch()?;
/// while !interrupt.requested() {
///     // Play a tick.
/// }
/// // Write the files.
/// Interrupt::end_if_requested();
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct Interrupt(());

impl Interrupt {
    /// Catches the signals from now on.
    pub fn catch() -> io::Result<Self> {
        static FIRST_CALL: Once = Once::new();
        let mut caught = Ok(());
        FIRST_CALL.call_once(|| caught = install());
        caught.map(Self)
    }

    /// Whether the program has been asked to stop.
    pub fn requested(&self) -> bool {
        received().is_some()
    }

    /// Has `wish` run if a second signal ends the program, which runs no destructors.
    pub fn before_abrupt_end(&self, wish: impl FnOnce() + Send + 'static) {
        last_wishes().push(Box::new(wish));
    }

    /// If a signal came, ends the process by it, so that a shell or a scheduler sees that the
    /// work was cut short.
    pub fn end_if_requested() {
        if let Some(signal) = received() {
            // This returns only for a signal that it does not know.
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    }
}

fn received() -> Option<c_int> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(signal as c_int),
    }
}

fn last_wishes() -> MutexGuard<'static, Vec<Box<dyn FnOnce() + Send>>> {
    LAST_WISHES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install() -> io::Result<()> {
    let request_on = |signal| flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
    let urged = Arc::<AtomicBool>::default();
    for signal in URGENT {
        request_on(signal)?;
        flag::register(signal, Arc::clone(&urged))?;
    }
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXCPU, SIGXFSZ};

        // The system repeats these two by itself, so a second one means nothing more.
        request_on(SIGXCPU)?;
        // Under `nohup`, the run is meant to outlive its terminal.
        if !is_ignored(SIGHUP) {
            request_on(SIGHUP)?;
        }
        // Caught, a file over its size limit fails alone, and the other files are still written.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    thread::Builder::new().spawn(move || end_on_second_signal(&urged))?;
    Ok(())
}

/// This has a thread of its own, because the others may be stuck in a long tick or on a pipe.
fn end_on_second_signal(urged: &AtomicBool) {
    let wait_until_urged = || {
        while !urged.load(Ordering::Relaxed) {
            thread::sleep(POLL);
        }
    };
    wait_until_urged();
    thread::sleep(ECHO);
    urged.store(false, Ordering::Relaxed);
    wait_until_urged();
    for wish in last_wishes().drain(..) {
        wish();
    }
    Interrupt::end_if_requested();
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "signal-hook cannot tell what a signal does now")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
