//! Starts `merels serve` and talks to it. The HTTP benchmark uses this too.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A running server. Dropping it kills it without warning, as `kill -9` does.
pub struct Server {
    pub process: Child,
    pub url: String,
}

impl Server {
    /// The command that serves `tables` on a free port, and keeps its games under `home`.
    pub fn command(tables: &Path, home: &Path) -> Command {
        Self::command_on("127.0.0.1:0", tables, home)
    }

    pub fn command_on(address: &str, tables: &Path, home: &Path) -> Command {
        let mut command = Command::new(crate::program());
        command
            .args(["serve", "--listen", address])
            .env("MERELS_TABLES", tables)
            .env_remove("MERELS_GAMES");
        command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home)));
        command
    }

    pub fn start(command: &mut Command) -> Self {
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = lines.next().expect("the server did not start").unwrap();
        Self { process, url }
    }

    /// A client with one connection of its own.
    pub fn client(&self) -> Client {
        let settings = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_redirects(0);
        Client {
            agent: settings.build().into(),
            url: self.url.clone(),
            headers: Vec::new(),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Client {
    agent: ureq::Agent,
    url: String,
    headers: Vec<(&'static str, String)>,
}

impl Client {
    pub fn with_header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    /// Acts for the seat of `ticket`.
    pub fn seated(self, ticket: &Value) -> Self {
        self.with_header("seat-token", ticket["token"].as_str().unwrap())
    }

    pub fn send(&self, method: &str, route: &str, body: &str) -> ureq::http::Response<ureq::Body> {
        let url = format!("{}{route}", self.url);
        let mut request = ureq::http::Request::builder().method(method).uri(url);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        self.agent.run(request.body(body).unwrap()).unwrap()
    }

    /// Expects this status, and gives the reply.
    #[track_caller]
    pub fn json(&self, method: &str, route: &str, body: &str, status: u16) -> Value {
        let mut response = self.send(method, route, body);
        let text = response.body_mut().read_to_string().unwrap();
        assert_eq!(response.status(), status, "{method} {route}: {text}");
        serde_json::from_str(&text).unwrap()
    }

    #[track_caller]
    pub fn get(&self, route: &str, status: u16) -> Value {
        self.json("GET", route, "", status)
    }

    #[track_caller]
    pub fn post(&self, route: &str, body: Value, status: u16) -> Value {
        self.json("POST", route, &body.to_string(), status)
    }

    /// The states of the game at `route`, as they come.
    pub fn follow(&self, route: &str) -> impl Iterator<Item = Value> + use<> {
        let reply = self.send("GET", &format!("{route}/events"), "");
        let stream = BufReader::new(reply.into_body().into_reader());
        let event = |line: String| serde_json::from_str::<Value>(line.strip_prefix("data: ")?).ok();
        let events = stream.lines().map_while(Result::ok).filter_map(event);
        events.filter(|event| event.get("revision").is_some())
    }
}

pub fn route_of(ticket: &Value) -> String {
    format!("/api/games/{}", ticket["id"].as_str().unwrap())
}

pub fn analyze_route(position: &str, men: usize) -> String {
    let position = position.replace(' ', "+");
    format!("/api/analyze?men={men}&position={position}")
}
