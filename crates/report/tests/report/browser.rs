//! The page in real Chromium, light and dark, wide and narrow, driven through its DevTools pipe.
//! Set `HADAL_SCREENSHOTS` to a folder to keep the pictures.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use hadal_needs::test_needs;
use serde_json::{Value, json};

use crate::modelled;

const HOSTILE_NAME: &str = "</title></style><script>alert(1)</script><img src=x>&amp;\"'";

struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    page: Option<Value>,
    last_id: u32,
    _profile: tempfile::TempDir,
}

impl Chromium {
    fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        // Chromium takes commands on descriptor 3 and answers on 4. Its sandbox cannot start in
        // most containers, and it opens only our own page.
        let mut process = Command::new("sh")
            .args(["-c", "exec chromium \"$@\" 3<&0 4>&1 >/dev/null 2>&1", "sh"])
            .args(["--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe"])
            .args(["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"])
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, page: None, last_id: 0, _profile: profile };
        let mut target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        target["flatten"] = true.into();
        browser.page = Some(browser.call("Target.attachToTarget", target)["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser
    }

    fn send(&mut self, method: &str, params: Value) {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(page) = &self.page {
            message["sessionId"] = page.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{message}\0").unwrap();
    }

    fn wait_for(&mut self, key: &str, value: Value) -> Value {
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has gone");
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(message["error"].is_null(), "{message}");
            if message[key] == value {
                return message;
            }
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        self.wait_for("id", self.last_id.into())["result"].take()
    }

    fn open(&mut self, page: &Path, width: u32, scheme: &str) {
        let screen =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
        self.send("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        self.wait_for("method", "Page.loadEventFired".into());
    }

    fn inspect(&mut self) -> Value {
        let script = json!({ "expression": include_str!("inspect.js"), "returnByValue": true });
        self.call("Runtime.evaluate", script)["result"]["value"].take()
    }

    fn keep_screenshot(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("HADAL_SCREENSHOTS") else { return };
        let shot = self.call("Page.captureScreenshot", json!({ "captureBeyondViewport": true }));
        let png = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        std::fs::write(Path::new(&folder).join(name), png).unwrap();
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Closing the pipe ends Chromium.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

/// Opens `page` four ways, checks what holds for every report, and returns the last findings.
fn check_every_way(browser: &mut Chromium, page: &Path, label: &str) -> Value {
    let mut found = Value::Null;
    for (width, scheme) in [(1280, "light"), (1280, "dark"), (360, "light"), (360, "dark")] {
        browser.open(page, width, scheme);
        browser.keep_screenshot(&format!("{label}-{width}-{scheme}.png"));
        found = browser.inspect();
        assert_eq!(found["faults"], json!([]), "{label}, {width} wide, {scheme}");
        assert_eq!(found["dark"], scheme == "dark");
    }
    found
}

#[test_needs(chromium)]
fn a_hostile_name_stays_text_and_breaks_no_layout() {
    let mut browser = Chromium::start();
    let (folder, name) = (tempfile::tempdir().unwrap(), HOSTILE_NAME.repeat(2));
    modelled(&name, 4_440_000).write(folder.path()).unwrap();
    let found = check_every_way(&mut browser, &folder.path().join("report.html"), "hostile");
    assert_eq!(found["name"], name);
    assert_eq!(found["verdict"], "Over budget by 3.33 ms");
    assert_eq!((&found["charts"], &found["pictures"]), (&json!(3), &json!(0)));
}

#[test_needs(chromium)]
fn the_published_report_shows_everything() {
    let mut browser = Chromium::start();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/budget.html");
    let found = check_every_way(&mut browser, &page.canonicalize().unwrap(), "published");
    assert!(found["verdict"].as_str().unwrap().starts_with("Within budget"));
    assert_eq!((&found["charts"], &found["pictures"]), (&json!(15), &json!(2)));
}
