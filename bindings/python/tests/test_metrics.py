import pytest

from libquantity import Bucket, Metrics, Quantity, Sample


def test_reading():
    metrics = Metrics([{"cpu": "500m", "memory": "1Gi"}, "cpu=250m"])
    metrics.add({"cpu": 2})
    names = ["/sum/cpu:m", "/p50/cpu", "/count/memory", "/max/memory:Mi", "/mean/pods"]
    samples = metrics.read(*names)
    assert list(samples) == names
    assert [repr(sample.value) for sample in samples.values()] == [
        "2750",
        "0.5",
        "1",
        "1024",
        "None",
    ]
    assert samples["/p50/cpu"] == Sample(0.5, Quantity("500m"))
    assert samples["/mean/pods"] == Sample()
    assert metrics.read() == {}


def test_a_histogram():
    (sample,) = Metrics({"cpu": n} for n in (1, 2, 3, 4)).read("/histogram/cpu").values()
    assert sample.buckets[-3:] == (Bucket(0, 1, 1), Bucket(1, 2, 1), Bucket(2, 4, 2))


def test_every_listed_statistic_is_known():
    statistics = Metrics.statistics()
    assert statistics["sum"] == "The exact total."
    assert len(Metrics(["cpu=1"]).read(*(f"/{name}/cpu" for name in statistics))) == len(statistics)


def test_refusals():
    with pytest.raises(ValueError, match=r"unknown metric '/total/cpu'.*sum"):
        Metrics().read("/total/cpu")
    with pytest.raises(TypeError):
        Metrics().read(["/sum/cpu"])
    with pytest.raises(OverflowError):
        Metrics(["cpu=9e9999"] * 2).read("/sum/cpu")
