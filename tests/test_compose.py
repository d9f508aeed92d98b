"""The safety properties of the Docker files. These tests need no Docker engine."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
COMPOSE = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


def test_ports_are_published_on_loopback_only():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert [port.partition(":")[0] for port in ports] == ["127.0.0.1", "127.0.0.1"]
    assert not any("network_mode" in service for service in SERVICES.values())


def test_passwords_are_required_and_have_no_default():
    settings = [value for service in SERVICES.values() for value in service["environment"].values()]
    uses = set(re.findall(r"\$\{(\w+_PASSWORD)(..)", " ".join(settings)))
    assert uses == {("POSTGRES_PASSWORD", ":?"), ("REDIS_PASSWORD", ":?")}
    assert SERVICES["worker"]["environment"]["PGPASSWORD"] == SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"]


def test_workers_start_after_the_migration_and_can_scale_and_drain():
    worker = SERVICES["worker"]
    assert SERVICES["migrate"]["depends_on"] == {"postgres": {"condition": "service_healthy"}}
    assert worker["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}
    assert not {"container_name", "hostname", "ports"} & worker.keys()
    assert (worker["init"], worker["stop_grace_period"]) == (True, "10m")


def test_every_lasting_service_has_a_health_check():
    assert {name for name, service in SERVICES.items() if "healthcheck" not in service} == {"migrate"}


def test_the_database_is_on_a_volume_and_the_project_is_read_only():
    assert SERVICES["postgres"]["volumes"] == ["postgres:/var/lib/postgresql"]
    assert {volume.rpartition(":")[2] for volume in SERVICES["worker"]["volumes"]} == {"ro"}


def test_the_image_holds_no_keys_and_does_not_run_as_root():
    assert "**/.env" in (ROOT / ".dockerignore").read_text().splitlines()
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]


def run_redis_command(folder, password):
    """Run the service's script, with a redis-server that prints the settings it is given."""
    (folder / "redis-server").write_text("#!/bin/sh\ncat\n")
    (folder / "redis-server").chmod(0o755)
    command = [word.replace("$$", "$") for word in SERVICES["redis"]["command"]]
    environment = {"PATH": f"{folder}:/usr/bin:/bin", "REDISCLI_AUTH": password}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_redis_gets_its_password(tmp_path):
    settings = run_redis_command(tmp_path, "aZ9._~-").stdout.splitlines()
    assert settings == ["requirepass aZ9._~-", 'save ""', "maxmemory-policy noeviction"]


@pytest.mark.parametrize("password", ["a@b", "a/b", "a#b", "a%41", "a b"])
def test_a_redis_password_that_would_break_the_url_is_refused(tmp_path, password):
    done = run_redis_command(tmp_path, password)
    assert (done.returncode, done.stdout) == (2, "")
    assert "REDIS_PASSWORD may hold only" in done.stderr
