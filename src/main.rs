//! The `nimvox` program.

use std::process::ExitCode;

use nimvox::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    nimvox::main()
}
