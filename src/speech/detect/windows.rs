//! Screen readers on Windows.

#![allow(unsafe_code, reason = "platform calls")]

use windows_sys::Win32::Foundation::{CloseHandle, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, PROCESSENTRY32W, Process32FirstW, Process32NextW, TH32CS_SNAPPROCESS,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{SPI_GETSCREENREADER, SystemParametersInfoW};
use windows_sys::core::BOOL;

/// Each reader's program, and its name.
const READERS: &[(&str, &str)] =
    &[("nvda.exe", "NVDA"), ("jfw.exe", "JAWS"), ("narrator.exe", "Narrator")];

pub fn screen_reader() -> Option<&'static str> {
    let running = programs();
    let is_running = |file: &str| running.iter().any(|name| name.eq_ignore_ascii_case(file));
    READERS.iter().find(|(file, _)| is_running(file)).map(|(_, name)| *name)
}

/// The file name of every running program.
fn programs() -> Vec<String> {
    let mut names = Vec::new();
    let size = size_of::<PROCESSENTRY32W>() as u32;
    let mut entry = PROCESSENTRY32W { dwSize: size, ..Default::default() };
    // SAFETY: the handle is used only if it is valid, and is closed only here. The entry gives its
    // own size, and outlives each call.
    unsafe {
        let list = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
        if list == INVALID_HANDLE_VALUE {
            return names;
        }
        let mut found = Process32FirstW(list, &raw mut entry);
        while found != 0 {
            let name = entry.szExeFile.split(|&unit| unit == 0).next().unwrap_or_default();
            names.push(String::from_utf16_lossy(name));
            found = Process32NextW(list, &raw mut entry);
        }
        CloseHandle(list);
    }
    names
}

/// Most screen readers set this flag. So does other software, which often leaves it on.
pub fn flag_is_set() -> bool {
    let mut flag: BOOL = 0;
    // SAFETY: this action writes one BOOL through the pointer, and `flag` outlives the call.
    let read = unsafe { SystemParametersInfoW(SPI_GETSCREENREADER, 0, (&raw mut flag).cast(), 0) };
    read != 0 && flag != 0
}
