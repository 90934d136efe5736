"""Kinds of table that invite a misreading, the plan that records the reading, and its invariances."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from inputs.test_defaults import run_analyze
from svd_lab.inputs import analysis
from svd_lab.inputs.analysis import components, judge
from svd_lab.inputs.command import format_flags
from svd_lab.inputs.options import merge_options, split_options
from svd_lab.inputs.prepare import prepare
from svd_lab.inputs.readers import delimited
from svd_lab.inputs.report import format_scores_csv, serialize_plan
from svd_lab.inputs.script import format_script
from svd_lab.inputs.table import Refusal, read_table, read_table_bytes

GENERATOR = np.random.default_rng(7)
LATENT = GENERATOR.normal(size=(100, 1)) + GENERATOR.normal(size=(100, 5))
RATINGS = pd.DataFrame(
    np.clip(np.round(3 + LATENT), 1, 5).astype(int), columns=["pace", "notes", "labs", "exam", "tutor"]
)
SIZES = pd.DataFrame((LATENT * [2, 30, 1, 5, 9] + [20, 400, 9, 60, 90]).round(3), columns=list("vwxyz"))
DAYS = pd.bdate_range("2022-01-03", periods=100, name="Day")
PRICES = pd.DataFrame(
    ([40, 90, 150, 60, 210] * np.exp(0.01 * LATENT.cumsum(0))).round(4), DAYS, ["KO", "GE", "BP", "T", "V"]
)
RETURNS = PRICES.pct_change().dropna()


def to_bytes(frame, **options):
    return frame.to_csv(index=isinstance(frame.index, pd.DatetimeIndex), **options).encode()


def run_plan(source, **options):
    reading, preparing = split_options(options)
    return prepare(read_table_bytes(source if isinstance(source, bytes) else to_bytes(source), **reading), **preparing)


def get_question(source, **options):
    with pytest.raises(Refusal) as caught:
        run_plan(source, **options)
    assert len(caught.value.alternatives) > 1
    return caught.value


def replace_cell(frame, row, column, value):
    frame = frame.astype(object)
    frame.iloc[row, column] = value
    return frame


def to_words(words):
    return RATINGS.map(lambda rating: words[rating - 1])


def to_long_form(date, key, value, **extra):
    frame = PRICES.reset_index(names=date).melt(date, var_name=key, value_name=value)
    return frame.assign(**extra)


VOLUMES = GENERATOR.integers(10**5, 10**7, 500)
TRIPLES = RATINGS.set_axis([11, 25, 40, 52, 78], axis=1).reset_index(names="kund").melt("kund", var_name="vara")
SAME_AS_RATINGS = {
    "any bipolar stem": to_words(["Very unclear", "Unclear", "Neutral", "Clear", "Clear completely"]),
    "trailing numbers": to_words(["Nada - 1", "2", "3", "4", "Mucho 5"]),
    "plural units": to_words(["1 star", "2 stars", "3 stars", "4 stars", "5 stars"]),
    "other spellings": to_words(["Never", "Rarely", "Sometimes", "Often", "Always"]).assign(
        pace=lambda frame: frame.pace.str.upper() + "."
    ),
    "two bipolar stems": to_words(["Very unclear", "Unclear", "Neutral", "Clear", "Very clear"]).assign(
        pace=to_words(["Extremely unfair", "Very unfair", "Neutral", "Very fair", "Extremely fair"]).pace
    ),
    "double colons": to_bytes(TRIPLES, sep=":", header=False).replace(b":", b"::"),
    "numbered groups": RATINGS.assign(arm=["Group 1", "Group 2", "Group 3", "Group 4"] * 25),
    "years": RATINGS.assign(vuosi=[2021, 2021, 2021, 2023] * 25),
    "dates with a marker": RATINGS.assign(
        born=[f"19{70 + n % 29}-0{1 + n % 7}-1{n % 10}" if n % 20 > 1 else "okänt" for n in range(100)]
    ),
    "footer of statistics": pd.concat(
        [RATINGS.rename("p{}".format), RATINGS.agg(["min", "mean", "std"]).set_axis(["Lägst", "Medel", "Spridning"])]
    ).reset_index(),
    "total above": pd.concat([RATINGS.sum().to_frame("Sverige").T, RATINGS.rename("p{}".format)]).reset_index(),
    "triples with times": TRIPLES.assign(tid=10**9 + VOLUMES)[["value", "tid", "kund", "vara"]],
    "triples with titles": TRIPLES.assign(titel="Bok " + TRIPLES.vara.astype(str)),
    "satisfaction": to_words(["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"]),
    "frequency": to_words(["Never", "Rarely", "Sometimes", "Often", "Always"]),
    "labelled ends": to_words(["1 = gar nicht", "2", "3", "4", "Völlig (5)"]),
    "group named like a statistic": RATINGS.assign(g=["Mean", "Kind"] * 50)[["g", *RATINGS]],
    "group named like a total": RATINGS.assign(g=["Total", "Partial", "Partial", "Slight"] * 25)[["g", *RATINGS]],
    "shuffled counter": RATINGS.assign(seat=np.random.default_rng(0).permutation(np.r_[1:41, 1:36, 1:26])),
    "row of means": pd.concat([RATINGS.rename("p{}".format), RATINGS.mean().to_frame("Moyenne").T]).reset_index(),
    "doses": RATINGS.assign(arm=["5 ml", "15 ml", "Control", "5 ml"] * 25),
    "optional dates": RATINGS.assign(
        joined=[f"19{70 + n % 29}-0{1 + n % 7}-1{n % 10}" if n % 6 else "" for n in range(100)]
    ),
    "counter within groups": RATINGS.assign(seat=np.arange(100) % 20 + 1),
    "timestamps": RATINGS.assign(sent=pd.Timestamp("2024-01-01") + pd.to_timedelta(VOLUMES[:100].cumsum() // 999, "s")),
    "triples": RATINGS.reset_index(names="who")
    .melt("who", var_name="what")
    .assign(who=lambda frame: frame.who * 3 + 7),
}


@pytest.mark.parametrize("kind", SAME_AS_RATINGS)
def test_a_survey_in_any_form_gives_its_ratings(kind):
    np.testing.assert_array_equal(run_plan(SAME_AS_RATINGS[kind]).data.values, RATINGS)


SAME_AS_PRICES = {
    "numeric key": to_long_form("dag", "nummer", "kurs", antal=VOLUMES).assign(
        nummer=np.repeat([71, 85, 93, 12, 60], 100)
    ),
    "volume named as the value": to_long_form("d", "k", "Mid", Value=VOLUMES),
    "key in another case": replace_cell(to_long_form("d", "k", "v"), 7, 1, "ko"),
    "compact dates": to_long_form("d", "k", "v").assign(d=lambda frame: frame.d.dt.strftime("%Y%m%d"))[["k", "d", "v"]],
    "dates with unit marks": PRICES.reset_index(drop=True).assign(
        d=[f"{d.year}년 {d.month}월 {d.day}일" for d in DAYS]
    ),
    "tickers that are words": PRICES.rename(columns={"KO": "PCT", "GE": "TEMP"}),
    "named price": to_long_form("when", "name", "Closing price", Turnover=VOLUMES),
    "unnamed price": to_long_form("datadate", "tic", "prccd", cshtrd=VOLUMES),
    "integer time": to_long_form("window_start", "ticker", "close").assign(
        window_start=lambda frame: frame.window_start.astype("M8[ns]").astype("int64")
    ),
    "shuffled": PRICES.sample(frac=1, random_state=0),
}


@pytest.mark.parametrize("kind", SAME_AS_PRICES)
def test_prices_in_any_form_give_their_returns(kind):
    np.testing.assert_allclose(run_plan(SAME_AS_PRICES[kind]).data.values, RETURNS, atol=1e-12)


PARAMETERS = pd.DataFrame(
    [4, -1, 1] + 0.04 * np.random.default_rng(1).normal(size=(100, 3)).cumsum(0), DAYS
).add_prefix("b")
YIELDS = pd.DataFrame(
    {f"{years}y": PARAMETERS @ [1, 1 / (1 + years / 2), years / (2 + years) ** 2] for years in (1, 2, 5, 10, 30)}
)
QUESTIONS = {
    "sum of some columns": (SIZES.assign(part=SIZES.v + SIZES.y), "part", SIZES),
    "weighted mean": (RATINGS.assign(grade=RATINGS @ [0.1, 0.2, 0.2, 0.4, 0.1]), "grade", RATINGS),
    "pairs of options": (
        RATINGS.assign(uses=["1,2", "3", "2,4", "1", "3,5", "1,5", "4,5", "2", "5", "4"] * 10),
        "uses",
        RATINGS,
    ),
    "recurring code": (replace_cell(SIZES, [4, 9, 30], 3, 888), "888 in row 6", SIZES.drop([4, 9, 30])),
    "negative code": (replace_cell(SIZES, [4, 9, 30], 1, -1), "-1 in row 6", SIZES.drop([4, 9, 30])),
    "rising id": (SIZES.assign(prov=(VOLUMES[:100] % 9 + 1).cumsum())[["prov", *SIZES]], "prov", SIZES),
    "zeros before a listing": (replace_cell(PRICES, slice(15), 2, 0), "'BP' has 0", RETURNS[15:]),
    "quotes": (
        pd.concat([PRICES, (PRICES + 0.1).add_suffix(" b"), (PRICES + 0.2).add_suffix(" c")], axis=1),
        "KO b",
        RETURNS,
    ),
    "returns beside prices": (PRICES.join(RETURNS.add_suffix(" avk")), "KO avk", RETURNS),
    "sum": (SIZES.assign(overall=SIZES.sum(axis=1)), "overall", SIZES),
    "mean": (RATINGS.assign(score=RATINGS.mean(axis=1)), "score", RATINGS),
    "duration in minutes": (RATINGS.assign(tid=np.exp(2 + SIZES.x / 2 - 4.5).round(1)), "'tid'", RATINGS),
    "progress": (RATINGS.assign(klart=[100, 100, 80, 100, 60] * 20), "klart", RATINGS),
    "ids without ties": (SIZES.assign(prov=np.random.default_rng(0).permutation(250)[:100] + 300), "prov", SIZES),
    "ids from a power of ten": (
        SIZES.assign(prov=np.arange(100) * 7919 % 70001 + 10**4)[["prov", *SIZES]],
        "prov",
        SIZES,
    ),
    "rounded sum": (SIZES.assign(summa=SIZES.sum(axis=1).round(-1)), "summa", SIZES),
    "rounded sum of some columns": (SIZES.assign(summa=(SIZES.v + SIZES.x).round()), "summa", SIZES),
    "rounded mean": (RATINGS.assign(medel=RATINGS.mean(axis=1).round()), "medel", RATINGS),
    "3-for-2 split": (PRICES.assign(GE=PRICES.GE / np.repeat([1, 1.5], 50)), "'GE'", RETURNS.drop(DAYS[50])),
    "smooth fit parameters": (YIELDS.join(PARAMETERS), "'b0', 'b1', 'b2'", YIELDS.diff().dropna()),
    "bookkeeping": (RATINGS.assign(seconds=VOLUMES[:100] // 9000), "seconds", RATINGS),
    "ticked options": (RATINGS.assign(uses=["1,2", "3", "2,4,5", "1"] * 25), "uses", RATINGS),
    "class in blocks": (SIZES.assign(cultivar=np.repeat([1, 2, 3, 4], 25)), "cultivar", SIZES),
    "code": (replace_cell(RATINGS, 3, 1, -9), "-9 in row 5", RATINGS.drop(3)),
    "typo": (replace_cell(RATINGS, 8, 0, 44), "44 in row 10", RATINGS.drop(8)),
    "high code": (replace_cell(SIZES, 6, 0, 9999), "9999 in row 8", SIZES.drop(6)),
    "serial numbers": (SIZES.assign(Matrikel=VOLUMES[:100] // 10 + 10**6), "Matrikel", SIZES),
    "volumes": (
        PRICES.join(pd.DataFrame(VOLUMES.reshape(100, 5), DAYS, PRICES.columns + " Umsatz")),
        "KO Umsatz",
        RETURNS,
    ),
    "undated walks": (PRICES.reset_index(drop=True), "time order", PRICES),
    "market values": (PRICES.join(PRICES.mul(1234).add_suffix(" cap")), "KO cap", RETURNS),
    "zero price": (replace_cell(PRICES, 50, 2, 0), "'BP' has 0 in row 52", PRICES.drop(DAYS[50]).pct_change().dropna()),
    "split": (PRICES.assign(GE=PRICES.GE / np.where(np.arange(100) < 60, 1, 20)), "'GE'", RETURNS.drop(DAYS[60])),
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_doubt_is_named_and_its_first_answer_is_right(kind, tmp_path):
    frame, named, expected = QUESTIONS[kind]
    question = get_question(frame)
    assert named in str(question)
    np.testing.assert_allclose(run_plan(frame, **question.alternatives[0].options).data.values, expected, atol=1e-9)
    (tmp_path / "t.csv").write_bytes(to_bytes(frame))
    assert run_analyze(tmp_path / "t.csv", *format_flags(question.alternatives[0].options)) == 0


@pytest.mark.parametrize(
    "words",
    [
        ["nul", "faible", "moyen", "bon", "parfait"],
        ["Dreadful", "Poor", "Average", "Good", "Excellent"],
        ["None", "Mild", "Moderate", "Severe", "Extreme"],
        ["Aldrig", "2", "3", "4", "Alltid"],
    ],
)
def test_the_order_of_unknown_words_is_inferred_and_asked(words):
    question = get_question(to_words(words))
    assert words in [answer.options["levels"] for answer in question.alternatives]
    np.testing.assert_array_equal(run_plan(to_words(words), levels=words).data.values, RATINGS)


@pytest.mark.parametrize("unused", [1, 2, 4])
def test_an_unused_level_of_a_bipolar_scale_keeps_its_number(unused):
    words = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    frame = to_words(words).replace(words[unused - 1], "Neutral")
    np.testing.assert_array_equal(run_plan(frame).data.values, RATINGS.replace(unused, 3))


CLEAN_TABLES = {
    "age and income": RATINGS.assign(age=18 + VOLUMES[:100] % 60, income=(20 + VOLUMES[100:200] % 70) * 1000),
    "no middle rating": RATINGS.replace(3, 2).mask(SIZES.v > 20, 1, axis=0),
    "few counts": replace_cell(pd.DataFrame(VOLUMES[:45].reshape(15, 3) % 7, columns=list("abc")), 4, 1, 11),
    "integer measurement": SIZES.assign(v=(SIZES.w * 90).round()),
}


@pytest.mark.parametrize("kind", CLEAN_TABLES)
def test_a_clean_table_raises_no_question(kind):
    np.testing.assert_array_equal(run_plan(CLEAN_TABLES[kind]).data.values, CLEAN_TABLES[kind])


def test_a_fall_by_a_third_that_raises_volatility_is_not_a_split():
    shocks = np.r_[np.zeros(50), -np.log(1.5), 0.07, -0.06, 0.05, np.zeros(46)]
    frame = PRICES.assign(GE=PRICES.GE * np.exp(shocks.cumsum()))
    np.testing.assert_allclose(run_plan(frame).data.values, frame.pct_change().dropna(), atol=1e-12)


@pytest.mark.parametrize("gap_rows", [[], [0], [40]])
@pytest.mark.parametrize(
    "dates",
    [DAYS.astype(str), DAYS.strftime("%Y%m%d"), (DAYS - pd.Timestamp("1899-12-30")).days.astype(str)],
    ids=["iso", "compact", "serial"],
)
def test_long_form_may_give_each_date_once(dates, gap_rows):
    frame = replace_cell(PRICES, gap_rows, 0, "").set_axis(dates).stack().rename_axis(["d", "k"]).reset_index(name="v")
    result = run_plan(frame.assign(d=frame.d.mask(frame.d.duplicated(), "")))
    np.testing.assert_allclose(result.data.values, PRICES.drop(DAYS[gap_rows]).pct_change().dropna(), atol=1e-12)


def test_a_year_and_a_quarter_date_the_rows():
    result = run_plan(PRICES.reset_index(drop=True).assign(Year=1990 + np.arange(100) // 4, Quarter=[1, 2, 3, 4] * 25))
    assert result.source.format_dates()[[1, -1]].tolist() == ["1990-04-01", "2014-10-01"]
    np.testing.assert_allclose(result.data.values, RETURNS, atol=1e-12)


def test_month_names_in_another_language_cost_no_rows():
    months = {1: "Jan", 2: "Feb", 3: "Mär", 4: "Apr", 5: "Mai"}
    frame = PRICES.reset_index(drop=True).assign(Tag=[f"{day.day}. {months[day.month]} {day.year}" for day in DAYS])
    assert "'Tag' was not read as dates" in str(get_question(frame))
    np.testing.assert_allclose(run_plan(frame, roles={"Tag": "time"}).data.values, RETURNS, atol=1e-12)


def test_basis_points_are_recognised_by_the_numbers_in_their_names():
    yields = (400 + (3 * LATENT[:, :1] + LATENT).cumsum(axis=0)).round(1)
    frame = pd.DataFrame(yields, DAYS, [f"{years} år" for years in (1, 2, 5, 10, 30)])
    np.testing.assert_allclose(run_plan(frame).data.values, np.diff(yields, axis=0), atol=1e-9)


def test_a_rounded_or_logarithmic_axis_names_the_rows():
    for axis in (np.linspace(400, 590, 100).round(), np.geomspace(20, 20_000, 100).round(2)):
        np.testing.assert_array_equal(run_plan(SIZES.assign(axel=axis)[["axel", *SIZES]]).data.values, SIZES)


def test_a_late_listing_is_dropped_in_place_of_the_earlier_rows():
    frame = PRICES.assign(NEW=PRICES.KO.mask(np.arange(100) < 35))
    np.testing.assert_allclose(run_plan(frame).data.values, RETURNS, atol=1e-12)


def test_a_printed_correlation_matrix_may_have_dashes_on_its_diagonal():
    content = b",a,b,c\na,-,,\nb,.5**,-,\nc,.2*,.3,-\n"
    assert get_question(content).option == "correlation"
    assert run_plan(content, correlation=True).data.values.tolist() == [[1, 0.5, 0.2], [0.5, 1, 0.3], [0.2, 0.3, 1]]


@pytest.mark.parametrize("row", [0, 40, 99])
def test_a_row_of_words_costs_only_itself(row):
    frame = RATINGS.astype(object)
    frame.iloc[row] = ["Unsure", "Skipped", "Unsure", "No view", "Unsure"]
    result = run_plan(frame)
    assert result.data.columns == tuple(RATINGS)
    np.testing.assert_array_equal(result.data.values, RATINGS.drop(row))


@pytest.mark.parametrize("frame", [RATINGS, SIZES, PRICES], ids=["ratings", "sizes", "prices"])
@pytest.mark.parametrize("seed", range(3))
def test_order_names_and_labels_do_not_change_the_result(frame, seed):
    def summarize_analysis(table):
        result = run_plan(table)
        verdict = judge(result)
        return (
            result.transform,
            result.scale,
            components(result).shares.round(9).tolist(),
            round(verdict.test.threshold, 4),
        )

    generator = np.random.default_rng(seed)
    changed = frame.iloc[generator.permutation(100), generator.permutation(5)]
    changed = changed.set_axis([f"{name}{seed}x" for name in ("ab", "cd", "ef", "gh", "ij")], axis=1)
    changed.insert(seed, "site", generator.choice(["north", "south", "east"], 100))
    assert summarize_analysis(changed) == summarize_analysis(frame)


@pytest.mark.parametrize("frame", [RATINGS, SIZES, PRICES], ids=["ratings", "sizes", "prices"])
@pytest.mark.parametrize("value", ["oops", "", 0, -1, 99999, "3 kg", "2024-01-05", "1,5"])
@pytest.mark.parametrize("row", [0, 57, 99])
def test_one_bad_cell_never_silently_changes_how_the_rest_is_treated(frame, value, row):
    expected = run_plan(frame)
    try:
        result = run_plan(replace_cell(frame, row, 1, value))
    except Refusal as question:
        assert question.alternatives and frame.columns[1] in str(question)
    else:
        assert (result.data.columns, result.transforms, result.scale) == (
            expected.data.columns,
            expected.transforms,
            expected.scale,
        )
        assert len(result.data.values) >= len(expected.data.values) - 1


def test_every_row_of_the_file_is_accounted_for_and_the_plan_replays():
    content = b"Course survey\n\n" + to_bytes(replace_cell(RATINGS, 4, 2, "?!")) + b"\nSource: the registry\n"
    result = run_plan(content, roles={"2": "ignore"}, transforms={"exam": "log"})
    omitted = {int(number) for each in result.plan.omissions if each.column is None for number in each.row_numbers}
    assert omitted == {1, 8, 105}
    assert set(result.data.row_numbers) == set(range(4, 104)) - {8}
    assert [(each.column, each.row_numbers.tolist()) for each in result.plan.omissions if each.column] == [
        ("labs", [8])
    ]
    assert [(each.role, each.transform) for each in result.plan.columns[1:4]] == [
        ("ignore", "none"),
        ("value", "none"),
        ("value", "log"),
    ]
    options = json.loads(json.dumps(serialize_plan(result.plan)))["options"]
    np.testing.assert_array_equal(run_plan(content, **options).data.values, result.data.values)
    assert merge_options(options, {"roles": {"pace": "label"}})["roles"] == {"2": "ignore", "pace": "label"}


@pytest.mark.parametrize(
    "text",
    [
        "3 2\n2 3\n2 -2",
        "[[3, 2, 2], [2, 3, -2]]",
        "[3 2; 2 3; 4/2 -2]",
        "3 2 / 2 3 / 2 -2",
        "tensor([[3., 2., 2.],\n [2., 3., -2.]])",
        "[3 2\n2 3\n2 -2]",
        "3 2 2; 2 3 -2",
        "6/2 2\n2 3\n2 -2",
        "3,2,2\n2,3,-2\n",
    ],
)
def test_a_typed_matrix_gives_its_singular_values(text, capsys):
    np.testing.assert_allclose(components(run_plan(text.encode())).factors.s, [5, 3])
    exec(format_script({}, pasted=text.encode()), {})
    assert "Singular value" in capsys.readouterr().out


def test_arrays_frames_and_npy_files_are_read():
    stream = io.BytesIO()
    np.save(stream, SIZES.to_numpy())
    for table in (read_table(SIZES), read_table(SIZES.to_numpy()), read_table_bytes(stream.getvalue())):
        np.testing.assert_array_equal(table.values, SIZES)
    np.testing.assert_allclose(prepare(read_table(PRICES)).data.values, RETURNS, atol=1e-12)
    np.save(stream := io.BytesIO(), np.array([[{}]]))
    with pytest.raises(Refusal, match="Python objects"):
        read_table_bytes(stream.getvalue())


def test_files_are_joined_cut_to_a_window_and_turned_into_log_returns(tmp_path, capsys):
    for name in PRICES:
        pd.DataFrame({"Open": PRICES[name].shift(), "Close": PRICES[name]}).to_csv(tmp_path / f"{name}.csv")
    flags = "--json", "--transform", "log-returns", "--start-date", "2022-02", "--end-date", "2022-03"
    assert run_analyze(*(tmp_path / f"{name}.csv" for name in PRICES), *flags) == 0
    result, expected = (
        json.loads(capsys.readouterr().out)["analysis"],
        np.log(PRICES["2022-02":"2022-03"]).diff().dropna(),
    )
    assert result["columns"] == list(PRICES)
    np.testing.assert_allclose(result["singular_values"], np.linalg.svd(expected - expected.mean())[1])


def test_a_transposed_table_of_counts_takes_logs():
    result = run_plan(b"food,England,Wales,Scotland\nfish,0,7,3\nfruit,20,15,9\n", transpose=True, transform="log")
    assert (result.data.columns, result.data.row_names.tolist()) == (
        ("fish", "fruit"),
        ["England", "Wales", "Scotland"],
    )
    np.testing.assert_allclose(result.data.values, np.log1p([[0, 20], [7, 15], [3, 9]]))


def test_a_covariance_matrix_gives_the_shares_of_its_data():
    content = SIZES.cov().to_csv().encode()
    assert get_question(content).option == "correlation"
    result = run_plan(content, correlation=True)
    np.testing.assert_allclose(components(result).shares, components(run_plan(SIZES, scale="none")).shares)
    assert judge(result).headline.startswith("Cannot tell")


def test_imputation_recovers_a_factor_and_makes_none():
    generator, false_alarms = np.random.default_rng(0), 0
    for _ in range(10):
        noise = generator.normal(size=(120, 12))
        gaps = generator.random(noise.shape) < 0.15
        false_alarms += judge(prepare(read_table(np.where(gaps, np.nan, noise)))).factors_detected > 0
    assert false_alarms <= 2
    signal = noise + 3 * generator.normal(size=(120, 1))
    result = prepare(read_table(np.where(gaps, np.nan, signal)))
    assert np.std((result.data.values - signal)[gaps]) < 1.25
    assert (result.plan.missing, judge(result).factors_detected) == ("impute", 1)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.75m", "1.6m", "1.8m"], [1.75, 1.6, 1.8]),
        (["1.75m", "1.6", "1.8m"], [1.75, 1.6, 1.8]),
        (["1.5K", "950", "2K"], [1500, 950, 2000]),
        (["290 K", "301 K", "275 K"], [290, 301, 275]),
        (["<0.5", "2", "3.5"], [0.5, 2, 3.5]),
        (["True", "False", "True"], [1, 0, 1]),
        (["0:01:30", "1:00:00", "0:00:07"], [90, 3600, 7]),
    ],
)
def test_cells_give_their_values(cells, expected):
    table = read_table_bytes(to_bytes(pd.DataFrame({"name": ["a", "# of cars", "c"], "x": [4, 9, 5], "y": cells})))
    assert table.get_column("y").tolist() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Jan 5, 68", "1968-01-05"), ("Tues, 2 Jan 2024", "2024-01-02"), ("2024-01-02 24:00", "2024-01-03")],
)
def test_unusual_dates_are_read(text, expected):
    assert read_table_bytes(f"Date;A;B\n{text};1;2\n2025-01-01;3;5\n".encode()).format_dates()[0] == expected


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (to_bytes(PRICES).replace(b"2022-03-15", b"2022-03-35"), {}, "'2022-03-35' in row 53"),
        (b'n,a,b\n"x,1,2\ny,3,4\nz",5,6\nw,7,9\n', {}, "quotation mark in row 2"),
        (to_bytes(RATINGS), {"columns": "pace,labs,exams"}, "matches 'exams'"),
        (to_bytes(RATINGS), {"roles": {"9": "id"}}, "no column '9'"),
        (to_bytes(PRICES), {"matrix": True, "start_date": "2022-02"}, "as typed"),
        (
            to_bytes(
                pd.DataFrame({"u": np.arange(12000) // 40, "f": np.arange(12000) % 6000, "r": VOLUMES.repeat(24) % 5})
            ),
            {},
            "6,000 columns",
        ),
    ],
    ids=["date", "quotes", "column", "role", "matrix", "ratings"],
)
def test_a_refusal_names_the_cause(content, options, cause):
    with pytest.raises(Refusal, match=cause):
        run_plan(content, **options)


def test_stacked_tables_are_counted_and_can_be_chosen():
    content = b"\n".join(b"Part %d\n" % number + to_bytes(SIZES[:12] + number) for number in range(1, 9))
    assert any("7 other tables" in note for note in read_table_bytes(content).notes)
    np.testing.assert_allclose(read_table_bytes(content, table_number=8).values, SIZES[:12] + 8)


def test_scores_hold_the_id_but_no_private_text():
    people = {"Email": [f"p{n}@example.org" for n in range(100)], "Staff ID": [f"E{n * 7}" for n in range(100)]}
    result = run_plan(RATINGS.assign(**people, Team=["a", "b"] * 50, Year=[2023, 2024] * 50))
    lines = format_scores_csv(result, components(result), 1).splitlines()
    assert lines[0] == "row,Staff ID,PC1"
    assert any(line.startswith("3,E7,") for line in lines)


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"quoting": 1}])
def test_the_c_parser_agrees_with_the_csv_module(options, monkeypatch):
    frame = PRICES.mask(GENERATOR.random(PRICES.shape) < 0.02).assign(code=["007", "012"] * 50, ok=["x", "n/a"] * 50)
    content = b"Title\n\n" + to_bytes(frame, **options) + b"\nEnd of report\n"
    expected = read_table_bytes(content)
    monkeypatch.setattr(delimited, "C_PARSER_BYTES", 0)
    monkeypatch.setattr(delimited, "_parse_with_csv", None)
    table = read_table_bytes(content)
    np.testing.assert_allclose(table.values, expected.values, rtol=1e-15)
    assert (table.order, table.notes, table.labels["ok"].tolist()) == (
        expected.order,
        expected.notes,
        expected.labels["ok"].tolist(),
    )


@pytest.mark.parametrize("scale", ["none", "standardize"])
def test_the_gram_route_agrees_with_the_svd(scale, monkeypatch):
    result = run_plan(SIZES, scale=scale)
    expected = components(result)
    monkeypatch.setattr(analysis, "MIN_GRAM_CELLS", 0)
    monkeypatch.setattr(analysis, "pca", None)
    np.testing.assert_allclose(components(result).scores, expected.scores, atol=1e-8)
