"""Runs on YARN and HDFS: the four real daemons of a one-node cluster, from Hadoop's own JAR for tests."""

import shutil
from contextlib import ExitStack

import pytest

from commfind.spark.java import java_home
from tests.runs import ROOT, SUBMIT, assert_same_results, call, demo_sources, options
from tests.servers import LOOPBACK, SPARK_HOME, bare_environment, free_port, serving, until_listening

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("mvn"), reason="needs mvn")]
JARS = (
    "org.apache.hadoop:hadoop-client-minicluster:3.5.0",
    *(f"org.bouncycastle:{name}-jdk18on:1.78.1" for name in ("bcprov", "bcpkix", "bcutil")),
    "javax.xml.bind:jaxb-api:2.3.1",
    "javax.activation:activation:1.1.1",
)
DAEMONS = {
    "hdfs.server.namenode.NameNode": "dfs.namenode.rpc-address",
    "hdfs.server.datanode.DataNode": "dfs.datanode.ipc.address",
    "yarn.server.resourcemanager.ResourceManager": "yarn.resourcemanager.address",
    "yarn.server.nodemanager.NodeManager": "yarn.nodemanager.address",
}
"""Each with the address at which it shows that it is up."""
OTHER_ADDRESSES = (
    "dfs.namenode.http-address",
    *(f"dfs.datanode.{name}" for name in ("address", "http.address")),
    *(f"yarn.resourcemanager.{name}.address" for name in ("scheduler", "resource-tracker", "admin", "webapp")),
    *(f"yarn.nodemanager.{name}.address" for name in ("localizer", "webapp")),
)


def configure(folder, ports):
    addresses = {name: f"{LOOPBACK}:{port}" for name, port in ports.items()}
    settings = addresses | {
        "fs.defaultFS": f"hdfs://{addresses['dfs.namenode.rpc-address']}",
        "hadoop.tmp.dir": folder / "data",
        "dfs.replication": 1,
        "dfs.datanode.hostname": "localhost",
        "yarn.resourcemanager.scheduler.class": (
            "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler"
        ),
        "yarn.nodemanager.hostname": LOOPBACK,
        "yarn.nodemanager.resource.memory-mb": 12288,
        "yarn.nodemanager.vmem-check-enabled": "false",
        "yarn.nodemanager.disk-health-checker.enable": "false",
        "yarn.nodemanager.log-dirs": folder / "logs",
        "yarn.nodemanager.env-whitelist": "JAVA_HOME,PATH,SPARK_LOCAL_IP",
    }
    listed = "".join(
        f"<property><name>{key}</name><value>{value}</value></property>" for key, value in settings.items()
    )
    (folder / "conf").mkdir()
    for site in ("core", "hdfs", "yarn"):
        (folder / f"conf/{site}-site.xml").write_text(f"<configuration>{listed}</configuration>")


@pytest.fixture(scope="module")
def hdfs(tmp_path_factory):
    """Starts the cluster, points spark-submit at it, and gives the command `hdfs dfs`."""
    folder = tmp_path_factory.mktemp("hadoop")
    for jar in JARS:
        call("mvn", "-q", "dependency:copy", f"-Dartifact={jar}", f"-DoutputDirectory={folder}/jars", cwd=folder)
    ports = {name: free_port() for name in (*DAEMONS.values(), *OTHER_ADDRESSES)}
    configure(folder, ports)
    java = [f"{java_home()}/bin/java", "-XX:TieredStopAtLevel=1", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
    java += ["-Xmx512m", "-cp", f"{folder}/conf:{folder}/jars/*:{SPARK_HOME}/jars/*"]
    call(*java, "org.apache.hadoop.hdfs.server.namenode.NameNode", "-format")
    with ExitStack() as running:
        running.enter_context(pytest.MonkeyPatch.context()).setenv("HADOOP_CONF_DIR", str(folder / "conf"))
        for daemon, address in DAEMONS.items():
            running.enter_context(serving(*java, f"org.apache.hadoop.{daemon}", env=bare_environment(), cwd=folder))
            until_listening(ports[address])
        yield lambda *arguments: call(*java, "org.apache.hadoop.fs.FsShell", *arguments)


@pytest.fixture
def submit(hdfs, archive):
    settings = {
        "spark.executor.memoryOverhead": "2g",
        "spark.executor.memory": "1g",
        "spark.executor.cores": 1,
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.yarn.jars": f"local:{SPARK_HOME}/jars/*",
        "spark.yarn.maxAppAttempts": 1,
    }
    given = [text for key, value in settings.items() for text in ("--conf", f"{key}={value}")]
    return [
        SUBMIT,
        "--master",
        "yarn",
        "--archives",
        archive,
        "--properties-file",
        ROOT / "conf/spark-cluster.conf",
        *given,
    ]


def test_both_deploy_modes_give_the_local_result_and_no_unfinished_table_counts(hdfs, submit, demo_run, tmp_path):
    hdfs("-put", demo_run / "corpus", "/in")
    sources = {role: f"hdfs:///in/{path.name}" for role, path in demo_sources(demo_run).items()}
    (tmp_path / "study.toml").write_text("[selection]\nmin_size = 30\n")
    for mode in ("cluster", "client"):
        command = ["run", *options(sources), "--config", "study.toml", "--out", "hdfs:///out"]
        call(*submit, "--files", "study.toml", "--deploy-mode", mode, "--", *command, cwd=tmp_path, timeout=900)
        hdfs("-get", "/out", tmp_path / mode)
        assert_same_results(tmp_path / mode, demo_run)
        # What a driver leaves that is killed after its tables are written, and before their receipts.
        hdfs("-rm", "-r", "/out/.commfind/stages")


def test_a_run_with_nothing_left_to_do_ends_well_in_cluster_mode(submit, demo_run, tmp_path):
    out = shutil.copytree(demo_run, tmp_path / "run")
    (out / "report.html").unlink()
    call(*submit, "--deploy-mode", "cluster", "--", "run", *options(demo_sources(demo_run)), "--out", out, timeout=900)
    assert (out / "report.html").exists()
