//! A board running in QEMU: its serial line, and QEMU's control protocol. Every wait has a limit.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

const PATIENCE: Duration = Duration::from_secs(600);

/// A child process that is ended when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Machine {
    qemu: Running,
    control: BufReader<TcpStream>,
    lines: Receiver<String>,
}

impl Machine {
    /// Starts `qemu`. With `captured`, the serial line is ours; without, it is the terminal's.
    pub fn start(qemu: &mut Command, captured: bool) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        qemu.args(["-display", "none", "-serial", "stdio", "-qmp"]);
        qemu.arg(format!("tcp:{}", listener.local_addr()?));
        if captured {
            qemu.stdin(Stdio::piped()).stdout(Stdio::piped());
        }
        let mut qemu = Running(qemu.spawn().context("cannot start qemu-system-arm")?);
        let (sender, lines) = channel();
        if let Some(serial) = qemu.0.stdout.take() {
            let mut lines = BufReader::new(serial).lines().map_while(Result::ok);
            thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        }
        let started = Instant::now();
        let stream = loop {
            if let Ok((stream, _)) = listener.accept() {
                break stream;
            }
            let alive = qemu.0.try_wait()?.is_none();
            ensure!(alive && started.elapsed() < PATIENCE, "QEMU did not start");
            thread::sleep(Duration::from_millis(20));
        };
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut machine = Self { qemu, control: BufReader::new(stream), lines };
        machine.execute("qmp_capabilities", "{}")?;
        Ok(machine)
    }

    /// Runs a QMP command. `arguments` is a JSON object.
    pub fn execute(&mut self, name: &str, arguments: &str) -> Result<()> {
        let request = format!("{{\"execute\": \"{name}\", \"arguments\": {arguments}}}\n");
        self.control.get_mut().write_all(request.as_bytes())?;
        for line in (&mut self.control).lines() {
            let line = line?;
            ensure!(!line.starts_with("{\"error\""), "QEMU refused {name}: {line}");
            if line.starts_with("{\"return\"") {
                return Ok(());
            }
        }
        bail!("QEMU ended during {name}")
    }

    /// Presses and releases a key of the board's keyboard.
    pub fn press(&mut self, key: &str) -> Result<()> {
        self.execute("send-key", &format!(r#"{{"keys": [{{"type": "qcode", "data": "{key}"}}]}}"#))
    }

    /// Sends `text` down the serial line.
    pub fn type_in(&mut self, text: &str) -> Result<()> {
        let serial = self.qemu.0.stdin.as_mut().context("the serial line is the terminal's")?;
        Ok(serial.write_all(text.as_bytes())?)
    }

    /// The serial line's lines, up to and including the next that starts with `start`.
    pub fn read_until(&mut self, start: &str) -> Result<Vec<String>> {
        let (mut lines, deadline) = (Vec::new(), Instant::now() + PATIENCE);
        while let Some(time_left) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = self.lines.recv_timeout(time_left)
        {
            ensure!(
                !line.starts_with("halted"),
                "{line} {:?}",
                self.lines.recv_timeout(Duration::from_secs(1))
            );
            let found = line.starts_with(start);
            lines.push(line);
            if found {
                return Ok(lines);
            }
        }
        bail!("the board never printed `{start}`; its last line was {:?}", lines.last())
    }
}
