//! Real Chromium, driven through its DevTools pipe.
//! Set `HADAL_SCREENSHOTS` to a folder to keep the pictures.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    page: Option<Value>,
    last_id: u32,
    _profile: tempfile::TempDir,
}

impl Chromium {
    pub fn start() -> Self {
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
        browser.call("Runtime.enable", json!({}));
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
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            if message[key] == value {
                return message;
            }
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        self.wait_for("id", self.last_id.into())["result"].take()
    }

    pub fn open(&mut self, page: &Path, width: u32, scheme: &str) {
        let screen =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
        // A page that differs only in its fragment would not load again.
        for url in ["about:blank".into(), format!("file://{}", page.display())] {
            self.send("Page.navigate", json!({ "url": url }));
            self.wait_for("method", "Page.loadEventFired".into());
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let script = json!({ "expression": expression, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", script);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    /// What the first element that matches shows.
    pub fn text(&mut self, selector: &str) -> String {
        let shown = format!(
            "[document.querySelector({selector:?})].map((it) => it?.checkVisibility() && it.innerText)[0]"
        );
        self.evaluate(&shown).as_str().unwrap_or_default().into()
    }

    /// Waits until that is `wanted`, or holds it.
    #[track_caller]
    pub fn expect(&mut self, selector: &str, wanted: &str) {
        for _ in 0..3000 {
            if self.text(selector).contains(wanted) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("{selector} shows {:?}, not {wanted:?}", self.text(selector));
    }

    /// A point `along` an element's width, halfway down, once that is in sight.
    pub fn point(&mut self, selector: &str, along: f64) -> Value {
        self.evaluate(&format!(
            "[document.querySelector({selector:?})].map((it) => {{
                it.scrollIntoView({{ block: 'center' }});
                const box = it.getBoundingClientRect();
                return {{ x: box.x + box.width * {along}, y: box.y + box.height / 2 }};
            }})[0]"
        ))
    }

    pub fn mouse(&mut self, action: &str, point: &Value) {
        let (x, y) = (&point["x"], &point["y"]);
        let event = json!({ "type": action, "x": x, "y": y, "button": "left", "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event);
    }

    pub fn click(&mut self, selector: &str, along: f64) {
        let point = self.point(selector, along);
        ["mousePressed", "mouseReleased"].into_iter().for_each(|action| self.mouse(action, &point));
    }

    /// Puts down fingers at the first step's points, moves them through the others', and lifts them.
    pub fn touch(&mut self, steps: &[&[Value]]) {
        let actions = std::iter::once("touchStart").chain(std::iter::repeat("touchMove"));
        for (action, points) in actions.zip(steps.iter().copied()).chain([("touchEnd", &[][..])]) {
            self.call("Input.dispatchTouchEvent", json!({ "type": action, "touchPoints": points }));
        }
    }

    pub fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key }));
    }

    pub fn keep_screenshot(&mut self, name: &str) {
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
