package calibrate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/calibrate"
)

func draw(random *rand.Rand, truth calibrate.Curve, n int) []calibrate.Sample {
	samples := make([]calibrate.Sample, n)
	for i := range samples {
		scores := []float64{random.NormFloat64(), random.NormFloat64()}
		samples[i] = calibrate.Sample{Scores: scores, Right: random.Float64() < truth.Probability(scores)}
	}
	return samples
}

func TestProbabilitiesComeTrueOnFreshSamples(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(3, 0)), calibrate.Curve{-0.5, 2, 0.7}
	curve := calibrate.Fit(draw(random, truth, 3000), 2)
	var reliability calibrate.Reliability
	for _, s := range draw(random, truth, 20000) {
		reliability.Add(curve.Probability(s.Scores), s.Right)
	}
	for i, band := range reliability {
		if share := float64(band.Right) / float64(band.Predictions); math.Abs(share-(float64(i)+0.5)/10) > 0.06 {
			t.Errorf("band %d: %.2f were right", i, share)
		}
	}
}

func TestAHigherScoreNeverLowersTheProbability(t *testing.T) {
	curve := calibrate.Fit(draw(rand.New(rand.NewPCG(4, 0)), calibrate.Curve{0, 1, -1}, 500), 2)
	if curve[1] <= 0 || curve[2] != 0 {
		t.Errorf("curve %v", curve)
	}
}

func TestFewSamplesGiveAFiniteCurve(t *testing.T) {
	for _, samples := range [][]calibrate.Sample{nil, {{Scores: []float64{1}, Right: true}, {Scores: []float64{-1}}}} {
		if p := calibrate.Fit(samples, 1).Probability([]float64{1}); !(p >= 0.5 && p < 0.99) {
			t.Errorf("%d samples give a probability of %v", len(samples), p)
		}
	}
}

func TestAdaptFollowsThePriorUntilTheSamplesAreMany(t *testing.T) {
	prior, truth := calibrate.Curve{-3, 1, 1}, calibrate.Curve{1, 1, 1}
	for n, want := range map[int]float64{0: -3, 2: -3, 20000: 1} {
		curve := calibrate.Adapt(prior, 5, draw(rand.New(rand.NewPCG(5, 0)), truth, n))
		if math.Abs(curve[0]-want) > 0.4 {
			t.Errorf("%d samples give %v", n, curve)
		}
	}
}

func TestShiftRecoversAnOffsetAsFarAsTheForecastsShowIt(t *testing.T) {
	var forecasts []calibrate.Forecast
	for _, s := range draw(rand.New(rand.NewPCG(6, 0)), calibrate.Curve{-1.5, 2, 0}, 5000) {
		forecasts = append(forecasts, calibrate.Forecast{LogOdds: 2 * s.Scores[0], Right: s.Right})
	}
	if few, many := calibrate.Shift(forecasts[:4], 4), calibrate.Shift(forecasts, 4); math.Abs(few) > 0.5 || math.Abs(many+1.5) > 0.15 {
		t.Errorf("4 forecasts give %v, and 5000 give %v", few, many)
	}
}
