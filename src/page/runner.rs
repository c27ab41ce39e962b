//! The app in a worker: jobs in, and outputs and files out.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::devices::{NoMicrophone, PageDevices};
use super::presenting::PagePresenter;
use super::protocol::{PageHost, PageJob, Surroundings};
use crate::app::{App, Options};
use crate::command::{Interpreter, Job, MOMENT, Scheduler, small_queries};
use crate::machine::{Files, InMemory, clock, threads};
use crate::message::{Activity, Occasion, Refusal};
use crate::render::{self, Presenter};
use crate::solver::{Halt, SolveError};
use crate::store::Home;

/// The folder of settings, saves and scripts. `web/src/store.ts` knows it too.
const FOLDER: &str = "/nimvox";
/// How often long work looks up, to tell of its progress and to see whether it is still wanted.
const LOOK_UP: Duration = Duration::from_millis(60);

/// The whole program, for a worker.
#[derive(Default)]
pub struct PageCore {
    files: InMemory,
    running: Option<Started>,
}

struct Started {
    interpreter: Interpreter,
    scheduler: Scheduler,
    out: Rc<PagePresenter>,
}

impl PageCore {
    /// Takes in a file that the page has stored. A larger `stamp` is a later change.
    pub fn put_file(&self, path: &str, bytes: Vec<u8>, stamp: u64) {
        self.files.put(Path::new(path), bytes, stamp);
    }

    /// The files that this tab has locked, which other tabs must be told of.
    pub fn locks(&self) -> Vec<String> {
        self.files.locks().iter().map(|path| path.to_string_lossy().into()).collect()
    }

    /// Reads the files, and resumes a game. `surroundings` is JSON.
    pub fn start(&mut self, host: Box<dyn PageHost>, seed: Option<u64>, surroundings: &str) {
        let Surroundings { locks, .. } = serde_json::from_str(surroundings).unwrap_or_default();
        self.files.set_locked_by_others(locks);
        let files: Files = Arc::new(self.files.clone());
        let app = App::start(&Options {
            home: Some(Home::at(files.clone(), FOLDER.as_ref())),
            files,
            seed,
            prompt: true,
            listener: Some(Arc::new(NoMicrophone)),
            ..Options::new(render::plot_labels)
        });
        let out = Rc::new(PagePresenter {
            host,
            files: self.files.clone(),
            devices: PageDevices::new(app.settings()).into(),
            presenter: Presenter::new(true),
            wants_json: Cell::new(false),
        });
        let scheduler = Scheduler::new(&app);
        self.running = Some(Started { interpreter: Interpreter::new(app), scheduler, out });
    }

    /// Runs one job to its end. Both arguments are JSON.
    pub fn run(&mut self, job: &str, surroundings: &str) -> Result<(), serde_json::Error> {
        let (job, Surroundings { locks, voices }) =
            (serde_json::from_str(job)?, serde_json::from_str(surroundings)?);
        self.files.set_locked_by_others(locks);
        if let Some(running) = &mut self.running {
            running.out.devices.borrow_mut().voices = voices;
            running.run(job);
        }
        Ok(())
    }
}

impl Started {
    fn run(&mut self, job: PageJob) {
        let json = matches!(job, PageJob::Line { json: true, .. } | PageJob::Recover { .. });
        self.interpreter.app.wants_data = json;
        self.out.wants_json.set(json);
        match job {
            PageJob::Greet => self.out.present(self.interpreter.respond(Occasion::News)),
            PageJob::Line { line, .. } => self.work(Job::Line(Ok(line))),
            PageJob::LetOpponentMove => self.work(Job::LetOpponentMove),
            PageJob::Cancel { dropped } => self.work(Job::Cancel { dropped }),
            PageJob::Explore => return self.explore(),
            PageJob::Recover { trapped, reopen } => {
                reopen.and_then(|line| self.interpreter.run(Job::Line(Ok(line))));
                let app = &self.interpreter.app;
                app.outbox.take();
                app.send(match trapped {
                    true => Refusal::TooMuchForBrowser,
                    false => Refusal::Solve(SolveError::Halt(Halt::Stopped)),
                });
                self.out.present(self.interpreter.respond(Occasion::Line));
            }
        }
        while let Some(response) = self.scheduler.try_next() {
            self.out.present(response);
        }
        self.out.hand_over_files();
    }

    /// There is one thread, so the work itself keeps time for the scheduler.
    fn work(&mut self, job: Job) {
        let (scheduler, out) = (self.scheduler.clone(), self.out.clone());
        let control = self.interpreter.app.solver.control().clone();
        let is_query = matches!(job, Job::Query(_));
        let began = clock::now();
        let (mut due, mut planned) = (began + LOOK_UP, None::<Activity>);
        let look_up = move || {
            if clock::now() < due {
                return;
            }
            if out.host.is_stopped() {
                control.stop();
            }
            let now = scheduler.snapshot();
            let is_slow = !is_query && due >= began + MOMENT;
            if is_slow && planned.replace(now.activity) != Some(now.activity) {
                out.send_plans(&now);
            }
            while let Some(response) = scheduler.try_next() {
                out.present(response);
            }
            due = clock::now() + LOOK_UP;
        };
        threads::meanwhile(look_up, || self.scheduler.run_now(job, &mut self.interpreter));
    }

    fn explore(&mut self) {
        let (mut found, now) = (Vec::new(), self.scheduler.snapshot());
        // `pick` chooses from the list that the player last asked for.
        let picked_from = self.interpreter.app.maximal.take();
        for query in small_queries(now.position()).filter(|_| now.mode.shows_values()) {
            self.work(Job::Query(query));
            found.extend(self.scheduler.try_next());
            if self.interpreter.app.solver.control().check().is_err() {
                break;
            }
        }
        self.interpreter.app.maximal = picked_from;
        self.out.send_explorer(&found);
    }
}
