//! A real pseudo-terminal with the program in it, and an emulator of its screen.

use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::KONANE;

/// Long enough for a busy machine. No test waits for it unless it fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    first_settings: String,
}

impl Terminal {
    /// Starts `konane play` with `arguments`. `no_color` is the value of `NO_COLOR`.
    pub fn play(arguments: &[&str], size: (u16, u16), no_color: &str) -> Self {
        Self::start(&[&["play"], arguments].concat(), size, no_color)
    }

    pub fn start(arguments: &[&str], (rows, cols): (u16, u16), no_color: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let first_settings = settings(&*pty.master);
        let mut command = CommandBuilder::new(KONANE);
        command.args(arguments);
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", no_color);
        let child = pty.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            // Linux may report the end while the program's last bytes are still queued. The next read waits for them.
            for _end in 0..2 {
                while let Ok(count @ 1..) = reader.read(&mut buffer)
                    && sender.send(buffer[..count].to_vec()).is_ok()
                {}
            }
        });
        let (keyboard, emulator) =
            (pty.master.take_writer().unwrap(), vt100::Parser::new(length(rows), length(cols), 0));
        Self { master: pty.master, child, keyboard, output, emulator, first_settings }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(length(rows), length(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) if Instant::now() < deadline => self.emulator.process(&bytes),
                _ => {
                    let exit = self.child.try_wait();
                    panic!("never saw {what:?} (exit: {exit:?}) on:\n{}", self.screen().contents())
                }
            }
        }
        self
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the program did not end"),
            }
        }
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(settings(&*self.master), self.first_settings);
        self.child.wait().unwrap()
    }
}

fn length(cells: u16) -> NonZero<u16> {
    NonZero::new(cells).unwrap()
}

/// The flags that raw mode changes: echo, line editing and signals.
fn settings(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap().local_flags)
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
