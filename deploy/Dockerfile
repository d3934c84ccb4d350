# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY webexp webexp
COPY analysis analysis
COPY stimuli stimuli
COPY consent consent
RUN python -m pip install --no-cache-dir --constraint requirements.lock ".[postgres]"
USER 1000:1000
WORKDIR /study
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
CMD ["webexp", "serve", "/study", "--host", "0.0.0.0"]
