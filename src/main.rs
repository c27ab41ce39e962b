//! The `nimvox` program.

use std::process::ExitCode;

use nimvox::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    // A static glibc would load the system's plug-ins for looking up a host's name, and those of
    // another version can crash it. So it keeps to the two that are built in.
    #[cfg(all(target_os = "linux", target_env = "gnu", target_feature = "crt-static"))]
    // SAFETY: the signature is that of glibc's `nss.h`, both strings are static, and no other thread
    // has started.
    unsafe {
        use std::ffi::{c_char, c_int};
        unsafe extern "C" {
            fn __nss_configure_lookup(database: *const c_char, services: *const c_char) -> c_int;
        }
        __nss_configure_lookup(c"hosts".as_ptr(), c"files dns".as_ptr());
    }
    nimvox::main()
}
