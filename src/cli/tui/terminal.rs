//! The real terminal: taking it over, giving it back, and hearing from it.

use std::io::{self, stdout};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use ratatui::DefaultTerminal;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use ratatui::crossterm::terminal::{EnterAlternateScreen, enable_raw_mode};
use ratatui::crossterm::{execute, style};
use ratatui::prelude::CrosstermBackend;

/// The terminal in the game's modes. Dropping this, or a panic on any thread, puts it back as it was.
pub struct Screen(pub DefaultTerminal);

impl Screen {
    pub fn take_over() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        // The theme decides about colour, and a flag or a key may overrule NO_COLOR.
        style::force_color_output(true);
        let screen = Self(DefaultTerminal::new(CrosstermBackend::new(stdout()))?);
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Old Windows consoles refuse this, and a paste then arrives as keys.
        let _ = execute!(stdout(), EnableBracketedPaste);
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Leaving the alternate screen a second time would put the cursor back above the panic's message.
        if !thread::panicking() {
            restore();
        }
    }
}

/// Errors are ignored: they mean that the terminal has gone.
fn restore() {
    let _ = execute!(stdout(), DisableMouseCapture, Show, DisableBracketedPaste);
    let _ = ratatui::try_restore();
}

/// Something that the game must react to.
pub enum Input {
    Event(Event),
    /// A signal asks the process to end, or the terminal has gone.
    End,
}

/// Listens on threads that sleep until something happens.
pub fn listen() -> io::Result<Receiver<Input>> {
    let (sender, inputs) = mpsc::channel();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        let sender = sender.clone();
        thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Input::End)));
    }
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            sender.send(Input::Event(event))?;
        }
        sender.send(Input::End)
    });
    Ok(inputs)
}
