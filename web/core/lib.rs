//! Exports `nimvox::page`, which documents each item, to the page's scripts.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;

use nimvox::CountingAllocator;
use nimvox::page::{PageCore, PageHelper, PageHost};
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "export interface Host {
  store(path: string, bytes: Uint8Array): void;
  download(path: string, bytes: Uint8Array): void;
  show(output: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;
    #[wasm_bindgen(method)]
    fn store(this: &Host, path: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn download(this: &Host, path: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn show(this: &Host, output: &str);
}

// The worker may suspend the job in this call, so it and `run` have no generated code around them.
#[link(wasm_import_module = "stopping")]
unsafe extern "C" {
    #[link_name = "isStopped"]
    safe fn is_stopped() -> bool;
}

impl PageHost for Host {
    fn store(&self, path: &str, bytes: &[u8]) {
        Host::store(self, path, bytes);
    }

    fn download(&self, path: &str, bytes: &[u8]) {
        Host::download(self, path, bytes);
    }

    fn show(&self, output: &str) {
        Host::show(self, output);
    }

    fn is_stopped(&self) -> bool {
        is_stopped()
    }
}

thread_local! {
    static CORE: RefCell<PageCore> = RefCell::default();
    /// The job for `run`, and its surroundings.
    static JOB: RefCell<(String, String)> = RefCell::default();
}

#[wasm_bindgen(js_name = putFile)]
pub fn put_file(path: &str, bytes: Vec<u8>, stamp: f64) {
    CORE.with_borrow(|core| core.put_file(path, bytes, stamp as u64));
}

#[wasm_bindgen]
pub fn locks() -> Vec<String> {
    CORE.with_borrow(PageCore::locks)
}

#[wasm_bindgen]
pub fn start(host: Host, seed: Option<u64>, surroundings: &str) {
    CORE.with_borrow_mut(|core| core.start(Box::new(host), seed, surroundings));
}

#[wasm_bindgen]
pub fn prepare(job: String, surroundings: String) {
    JOB.set((job, surroundings));
}

/// Runs the job that was prepared. Says whether it could be read.
#[wasm_bindgen]
pub fn run() -> bool {
    let (job, surroundings) = JOB.take();
    CORE.with_borrow_mut(|core| core.run(&job, &surroundings)).is_ok()
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Helper(PageHelper);

#[wasm_bindgen]
impl Helper {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn menu(&self) -> String {
        self.0.menu()
    }

    #[wasm_bindgen(js_name = keysOf)]
    pub fn keys_of(&self, line: &str) -> Vec<String> {
        self.0.keys_of(line)
    }

    pub fn queued(&self) -> String {
        self.0.queued()
    }

    pub fn completions(&self, before: &str, start: &str) -> Vec<String> {
        self.0.completions(before, start)
    }

    pub fn choices(&self, all: Vec<String>) -> String {
        self.0.choices(&all)
    }

    pub fn echo(&self, text: &str, is_deleted: bool) -> String {
        self.0.echo(text, is_deleted)
    }

    pub fn samples(&self, notes: &str, rate: u32) -> Vec<f32> {
        self.0.samples(notes, rate)
    }
}
