//! The one owner of threads, cancellation and progress.
//!
//! Each large job gets a pool of its own, because rayon's global pool hangs in a forked child.
//! The calling thread stays out of the pool and watches for an interrupt.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{mpsc, Mutex};
use std::time::Duration;

use rayon::prelude::*;

use crate::{Error, Result};

/// Below this many nanoseconds of work, starting threads costs more than it saves, and a job should
/// get [`Context::INLINE`].
pub const WORTH_THREADS: f64 = 3e5;
/// Below this many nanoseconds of work, nobody will want to interrupt.
const WORTH_WATCHING: f64 = 5e6;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Signals {
    stop: AtomicBool,
    done: AtomicUsize,
    total: AtomicUsize,
}

/// A running job's access to its threads and its stop flag.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    signals: Option<&'a Signals>,
    threads: usize,
    nested: bool,
}

/// The number of cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `job`, which should take about `cost` nanoseconds on one thread. While it runs, `watch`
/// is called on this thread with the share done, and stops the job by returning `false`.
pub fn run<T: Send>(
    threads: usize,
    cost: f64,
    mut watch: impl FnMut(f64) -> bool,
    job: impl FnOnce(Context) -> Result<T> + Send,
) -> Result<T> {
    if threads == 1 && cost < WORTH_WATCHING {
        return job(Context::INLINE);
    }
    let signals = Signals::default();
    let context = Context {
        signals: Some(&signals),
        threads,
        nested: false,
    };
    let (sender, receiver) = mpsc::channel();
    let supervise = |pool: &rayon::ThreadPool| {
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job(context))));
            loop {
                match receiver.recv_timeout(WATCH_INTERVAL) {
                    Ok(result) => return context.check().and(result),
                    // The job panicked, and leaving the scope passes the panic on.
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Error::Interrupted),
                    Err(mpsc::RecvTimeoutError::Timeout) => {
                        let total = signals.total.load(Relaxed).max(1);
                        if !watch(signals.done.load(Relaxed) as f64 / total as f64) {
                            signals.stop.store(true, Relaxed);
                        }
                    }
                }
            }
        })
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(|thread| thread.run(), supervise)
        .map_err(|_| Error::Memory)?
}

impl Context<'_> {
    /// Runs everything on the calling thread, and is never stopped.
    pub const INLINE: Self = Self {
        signals: None,
        threads: 1,
        nested: true,
    };

    pub(crate) fn threads(self) -> usize {
        self.threads
    }

    /// Fails once the job has been asked to stop.
    pub(crate) fn check(self) -> Result<()> {
        match self.signals {
            Some(signals) if signals.stop.load(Relaxed) => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }

    /// Runs two tasks, side by side if there are threads.
    pub(crate) fn join<A: Send, B: Send>(
        self,
        a: impl FnOnce() -> Result<A> + Send,
        b: impl FnOnce() -> Result<B> + Send,
    ) -> Result<(A, B)> {
        self.check()?;
        if self.threads == 1 {
            return Ok((a()?, b()?));
        }
        let (a, b) = rayon::join(a, b);
        Ok((a?, b?))
    }

    /// Hands `items` out to the threads. Each thread makes its own state with `start`, and `work`
    /// gets a context that keeps nested loops on that thread.
    pub(crate) fn each<I: ExactSizeIterator + Send, S>(
        self,
        items: I,
        start: impl Fn() -> Result<S> + Sync,
        work: impl Fn(&mut S, I::Item, Context) -> Result<()> + Sync,
    ) -> Result<()> {
        let threads = self.threads.min(items.len());
        let progress = self.signals.filter(|_| !self.nested);
        if let Some(signals) = progress {
            signals.done.store(0, Relaxed);
            signals.total.store(items.len(), Relaxed);
        }
        let inner = Self {
            threads: 1,
            nested: true,
            ..self
        };
        let items = Mutex::new(items);
        let next = || items.lock().ok().and_then(|mut items| items.next());
        let drain = |_| {
            let mut state = start()?;
            while let Some(item) = next() {
                self.check()?;
                work(&mut state, item, inner)?;
                if let Some(signals) = progress {
                    signals.done.fetch_add(1, Relaxed);
                }
            }
            Ok(())
        };
        if threads > 1 {
            (0..threads).into_par_iter().try_for_each(drain)
        } else {
            drain(0)
        }
    }
}

/// The `start` of a loop that keeps no state.
pub(crate) fn stateless() -> Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watcher_stops_an_endless_job() {
        let endless = |context: Context| context.each(0..usize::MAX, stateless, |(), _, _| Ok(()));
        assert_eq!(run(2, 1e12, |_| false, endless), Err(Error::Interrupted));
    }

    #[test]
    #[should_panic(expected = "from a worker")]
    fn a_panic_reaches_the_calling_thread() {
        let _: Result<()> = run(2, 1e12, |_| true, |_| panic!("from a worker"));
    }
}
